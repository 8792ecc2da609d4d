cortado_tests(slotcode DEPENDS slotcode)

# The reference maps are checked on the methods of java.base.
add_dependencies(slotcode_tests jdk_classes)
target_sources(slotcode_tests PRIVATE ../classfile/java_base.cpp)
target_compile_definitions(slotcode_tests PRIVATE
  JAVA_BASE_CLASSES="${PROJECT_BINARY_DIR}/tests/classfile/jdk-classes/java.base")
