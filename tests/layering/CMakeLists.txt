cortado_tests(layering DEPENDS support)
target_compile_definitions(layering_tests PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}/src")
