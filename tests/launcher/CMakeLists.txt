set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
cortado_java_classes(launcher_test_classes ${classes} ${CMAKE_CURRENT_SOURCE_DIR}/Echo.java)

cortado_tests(launcher DEPENDS support)
target_compile_definitions(launcher_tests PRIVATE CORTADO_PROGRAM="$<TARGET_FILE:cortado>"
                                                  CORTADO_TEST_CLASSES="${classes}")
add_dependencies(launcher_tests cortado launcher_test_classes)
