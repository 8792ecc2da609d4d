set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
file(GLOB programs CONFIGURE_DEPENDS *.java)
file(GLOB assembler ../java/bytecode/helpers/*.java)
cortado_java_classes(vm_test_classes ${classes} ${programs} ${assembler} OPTIONS -XDignore.symbol.file)

add_library(vm_test_library MODULE library.cpp)
add_library(vm_test_crashing MODULE crashing_library.cpp)
target_compile_options(vm_test_crashing PRIVATE -fno-sanitize=all)
add_executable(vm_test_embedder embedder.cpp)
target_link_libraries(vm_test_embedder PRIVATE jvm)

cortado_tests(vm DEPENDS support EXCLUDE "(library|embedder)[.]cpp")
target_compile_definitions(vm_tests PRIVATE CORTADO_HOME="${CORTADO_HOME}" CORTADO_TEST_CLASSES="${classes}"
                                            CORTADO_TEST_LIBRARY="$<TARGET_FILE:vm_test_library>"
                                            CORTADO_CRASHING_LIBRARY="$<TARGET_FILE:vm_test_crashing>"
                                            CORTADO_EMBEDDER="$<TARGET_FILE:vm_test_embedder>")
add_dependencies(vm_tests jvm vm_test_classes vm_test_crashing vm_test_embedder vm_test_library)
