cortado_tests(classfile DEPENDS classfile)

# The classes of java.base are the real input that the parser and verifier must accept.
set(jdk_classes ${CMAKE_CURRENT_BINARY_DIR}/jdk-classes)
add_custom_command(
  OUTPUT ${jdk_classes}.stamp
  COMMAND ${CORTADO_JDK}/bin/jimage extract --dir ${jdk_classes} --include "regex:/java.base/.*class"
          ${CORTADO_JDK}/lib/modules
  COMMAND ${CMAKE_COMMAND} -E touch ${jdk_classes}.stamp
  DEPENDS ${CORTADO_JDK}/lib/modules
  COMMENT "Extracting the classes of java.base"
  VERBATIM)
add_custom_target(jdk_classes DEPENDS ${jdk_classes}.stamp)
add_dependencies(classfile_tests jdk_classes)
target_compile_definitions(classfile_tests PRIVATE JAVA_BASE_CLASSES="${jdk_classes}/java.base")
