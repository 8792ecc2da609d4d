add_executable(cortado)
cortado_populate(cortado)
set_target_properties(cortado PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(cortado jvm)
if(NOT CORTADO_SANITIZE)
  add_dependencies(cortado images)
  # Dynamic linking would add to every start.
  target_link_options(cortado PRIVATE -static)
endif()
