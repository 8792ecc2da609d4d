set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
file(GLOB_RECURSE programs CONFIGURE_DEPENDS *.java)
cortado_java_classes(probes_test_classes ${classes} ${programs} OPTIONS -g)

cortado_tests(probes DEPENDS probes LIBRARIES GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(probes_tests PRIVATE CORTADO_HOME="${CORTADO_HOME}" CORTADO_TEST_CLASSES="${classes}")
add_dependencies(probes_tests jvm probes_test_classes)
