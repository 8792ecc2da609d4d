file(GLOB sources CONFIGURE_DEPENDS *.java)
cortado_java_classes(breadth_classes ${CMAKE_CURRENT_BINARY_DIR}/classes ${sources})
add_library(breadth MODULE natives.cpp)
add_dependencies(breadth breadth_classes)
