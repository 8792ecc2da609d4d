file(GLOB sources CONFIGURE_DEPENDS *.java)
cortado_java_classes(java_benchmarks ${CMAKE_CURRENT_BINARY_DIR}/classes ${sources})
