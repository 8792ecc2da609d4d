set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
file(GLOB programs CONFIGURE_DEPENDS *.java)
cortado_java_classes(vm_test_classes ${classes} ${programs})

add_library(vm_test_library MODULE library.cpp)

cortado_tests(vm DEPENDS support EXCLUDE "library[.]cpp")
target_compile_definitions(vm_tests PRIVATE CORTADO_HOME="${CORTADO_HOME}" CORTADO_TEST_CLASSES="${classes}"
                                            CORTADO_TEST_LIBRARY="$<TARGET_FILE:vm_test_library>")
add_dependencies(vm_tests jvm vm_test_classes vm_test_library)
