find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)

cortado_library(lab EXCEPTIONS EXCLUDE "/main\\.cpp$" DEPENDS support
                LIBRARIES Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(cortado_lab PRIVATE CORTADO_VERSION="${PROJECT_VERSION}")
# The lab spends its time waiting for children, and its libraries are slow to optimise.
target_compile_options(cortado_lab PRIVATE -O1)

add_executable(cortado-lab main.cpp)
target_link_libraries(cortado-lab PRIVATE cortado_lab)
set_target_properties(cortado-lab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

cortado_java_classes(lab_harness ${PROJECT_BINARY_DIR}/lab/classes
                     ${CMAKE_CURRENT_SOURCE_DIR}/compare/MethodHarness.java OPTIONS --release 11)
add_dependencies(cortado-lab cortado lab_harness)

# Sweep reads the comments of flags.def, which the preprocessor would drop.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../support/flags.def)
file(READ ../support/flags.def flag_rows)
file(CONFIGURE OUTPUT flag_rows.inc CONTENT "R\"rows(@flag_rows@)rows\"\n" @ONLY)
set_source_files_properties(sweep/flag_notes.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
