# The libFuzzer programs, which scripts/fuzz runs. Other builds than `address` only compile their sources.

set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-fno-exceptions -fno-rtti)
add_compile_definitions(CORTADO_HOME="${CORTADO_HOME}" CORTADO_TEST_CLASSES="${classes}")

if(NOT CORTADO_SANITIZE STREQUAL address)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(fuzzer_sources OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(fuzzer_sources PRIVATE cortado_jit)
  return()
endif()

# libFuzzer follows the paths that an input takes through these.
foreach(name IN ITEMS support classfile slotcode jit x86)
  target_compile_options(cortado_${name} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

function(cortado_fuzzer name library)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp ${ARGN})
  target_link_libraries(${name}_fuzzer PRIVATE cortado_${library} cortado_sanitizer_defaults)
  # Clang would put a shared libstdc++ before the sanitizer's runtime, which must come first.
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer -static-libstdc++)
endfunction()

cortado_fuzzer(class_file classfile)
cortado_fuzzer(compile_commands support)
cortado_fuzzer(descriptors classfile)
cortado_fuzzer(flags support)
target_link_options(flags_fuzzer PRIVATE LINKER:--wrap=open,--wrap=fopen)
cortado_fuzzer(verifier jit bytecode_mutator.cpp warm_up.cpp)
cortado_contain_vm(verifier_fuzzer)

# The seeds. A site with a bootstrap method stays unlinked, so these join strings without one.
file(GLOB_RECURSE programs CONFIGURE_DEPENDS ../java/core/*.java ../java/platform/*.java)
cortado_java_classes(fuzzer_classes ${classes} ${programs} ${CMAKE_CURRENT_SOURCE_DIR}/InputLoader.java
                     OPTIONS -XDstringConcat=inline)
add_dependencies(class_file_fuzzer fuzzer_classes)
add_dependencies(verifier_fuzzer fuzzer_classes)
