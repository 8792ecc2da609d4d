cortado_tests(lab EXCEPTIONS DEPENDS lab LIBRARIES GTest::gmock)
# The lab finds the VM from its own place, so its tests lie in a folder beside bin/.
set_target_properties(lab_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_definitions(lab_tests PRIVATE
  CORTADO_LAB="$<TARGET_FILE:cortado-lab>" CORTADO_JDK="${CORTADO_JDK}"
  CORTADO_TEST_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}" CORTADO_TEST_CLASSES="${CMAKE_CURRENT_BINARY_DIR}/classes")
add_dependencies(lab_tests cortado-lab)

file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS *.java)
if(java_sources)
  cortado_java_classes(lab_test_classes ${CMAKE_CURRENT_BINARY_DIR}/classes ${java_sources})
  add_dependencies(lab_tests lab_test_classes)
endif()
