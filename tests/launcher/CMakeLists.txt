set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
file(GLOB java_sources CONFIGURE_DEPENDS *.java)
cortado_java_classes(launcher_test_classes ${classes} ${java_sources})

cortado_tests(launcher DEPENDS support)
target_compile_definitions(launcher_tests PRIVATE
  CORTADO_PROGRAM="$<TARGET_FILE:cortado>" CORTADO_HOME="${CORTADO_HOME}" CORTADO_JDK="${CORTADO_JDK}"
  CORTADO_TEST_CLASSES="${classes}" CORTADO_BUILD="${PROJECT_BINARY_DIR}" CORTADO_CMAKE="${CMAKE_COMMAND}")
add_dependencies(launcher_tests cortado cortado-lab launcher_test_classes)
