# One call per folder declares its target; sources are found by glob.
#
# Every function here takes:
#   DEPENDS    folders of src/ to link
#   LIBRARIES  other libraries or targets to link
#   EXCLUDE    a regular expression for sources to leave out
#   EXCEPTIONS to keep C++ exceptions and RTTI, for code that never runs inside the VM

# Adds `root` itself if it has a CMakeLists.txt, otherwise each of its folders that has one.
function(cortado_add_folders root)
  file(GLOB lists CONFIGURE_DEPENDS ${root}/CMakeLists.txt)
  if(NOT lists)
    file(GLOB lists CONFIGURE_DEPENDS ${root}/*/CMakeLists.txt)
  endif()
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

function(cortado_populate target)
  cmake_parse_arguments(arg "EXCEPTIONS" "EXCLUDE" "DEPENDS;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${arg_EXCLUDE}")
  endif()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  list(TRANSFORM arg_DEPENDS PREPEND cortado_)
  target_link_libraries(${target} PUBLIC ${arg_DEPENDS} ${arg_LIBRARIES})
  if(NOT arg_EXCEPTIONS)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
endfunction()

# The static library cortado_<name>.
function(cortado_library name)
  add_library(cortado_${name} STATIC)
  cortado_populate(cortado_${name} ${ARGN})
  cortado_precompile_for_sanitizers(cortado_${name})
endfunction()

# The GoogleTest program <name>_tests, which CTest runs as `<name>` with the label `unit`.
function(cortado_tests name)
  add_executable(${name}_tests)
  cortado_populate(${name}_tests ${ARGN})
  target_link_libraries(${name}_tests PRIVATE GTest::gtest_main)
  cortado_precompile_for_sanitizers(${name}_tests <gtest/gtest.h>)
  if(CORTADO_SANITIZE)
    target_link_libraries(${name}_tests PRIVATE cortado_sanitizer_defaults)
  endif()
  # Tests include each other's helpers as "tests/<folder>/<file>.h".
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR})
  # Optimising GoogleTest's macros takes far longer than the tests run.
  target_compile_options(${name}_tests PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 300)
endfunction()

# The Google Benchmark program <name>_bench.
function(cortado_benchmarks name)
  find_package(benchmark REQUIRED)
  add_executable(${name}_bench)
  cortado_populate(${name}_bench ${ARGN})
  target_link_libraries(${name}_bench PRIVATE benchmark::benchmark_main)
  target_include_directories(${name}_bench PRIVATE ${PROJECT_SOURCE_DIR})
endfunction()
