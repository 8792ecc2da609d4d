# The example VM: copies of a few sources, patched by docs/extending.md, take the place of their objects
# in the project's libraries.
set(page ${PROJECT_SOURCE_DIR}/docs/extending.md)
set(files src/interp/frequent_pairs.def src/interp/run.cpp src/jit/tiering.cpp
          src/runtime/execution/unwinding.cpp src/runtime/leaves/math_leaves.cpp)
set(patched ${CMAKE_CURRENT_BINARY_DIR}/patched)
list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE originals)
list(TRANSFORM files PREPEND ${patched}/ OUTPUT_VARIABLE copies)
find_program(CORTADO_PATCH patch REQUIRED)
add_custom_command(
  OUTPUT ${copies}
  COMMAND cp --parents ${files} ${patched}
  COMMAND ${CORTADO_PATCH} -d ${patched} -p1 --unified --batch --fuzz=0 --quiet --input=${page}
  DEPENDS ${page} ${originals}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Applying docs/extending.md")

add_library(example_jvm SHARED ${copies})
cortado_contain_vm(example_jvm)
target_include_directories(example_jvm BEFORE PRIVATE ${patched}/src)
target_compile_options(example_jvm PRIVATE -fno-exceptions -fno-rtti)
set_target_properties(example_jvm PROPERTIES OUTPUT_NAME jvm LIBRARY_OUTPUT_DIRECTORY ${CORTADO_HOME}/lib/example)

set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
cortado_java_classes(extending_test_classes ${classes} ${CMAKE_CURRENT_SOURCE_DIR}/Examples.java)
cortado_tests(extending DEPENDS support)
target_compile_definitions(extending_tests PRIVATE CORTADO_HOME="${CORTADO_HOME}" CORTADO_TEST_CLASSES="${classes}"
                                                   CORTADO_PAGE="${page}")
add_dependencies(extending_tests jvm example_jvm extending_test_classes)
