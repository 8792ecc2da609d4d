set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
file(GLOB programs CONFIGURE_DEPENDS *.java)
cortado_java_classes(vm_test_classes ${classes} ${programs})

add_library(vm_test_library MODULE library.cpp)
add_executable(vm_test_embedder embedder.cpp)
target_link_libraries(vm_test_embedder PRIVATE jvm)

cortado_tests(vm DEPENDS support EXCLUDE "(library|embedder)[.]cpp")
target_compile_definitions(vm_tests PRIVATE CORTADO_HOME="${CORTADO_HOME}" CORTADO_TEST_CLASSES="${classes}"
                                            CORTADO_TEST_LIBRARY="$<TARGET_FILE:vm_test_library>"
                                            CORTADO_EMBEDDER="$<TARGET_FILE:vm_test_embedder>")
add_dependencies(vm_tests jvm vm_test_classes vm_test_embedder vm_test_library)
