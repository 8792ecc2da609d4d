# What a sanitized build needs to run Java. Other builds only compile these sources.

add_library(cortado_sanitizer_defaults OBJECT EXCLUDE_FROM_ALL default_options.cpp)
target_link_options(cortado_sanitizer_defaults INTERFACE LINKER:--export-dynamic-symbol=__*san_default_*
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

add_executable(sanitized_java EXCLUDE_FROM_ALL java.cpp)
target_link_libraries(sanitized_java PRIVATE cortado_sanitizer_defaults ${CORTADO_JDK}/lib/libjli.so)

if(CORTADO_SANITIZE)
  add_dependencies(jvm sanitized_java)
  set(copy_launcher ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_BINARY_DIR}/sanitized_java ${CORTADO_HOME}/bin/java)
  add_custom_command(TARGET sanitized_java POST_BUILD COMMAND ${copy_launcher})
  # Configuring has just put the JDK's own launcher back.
  if(EXISTS ${CMAKE_CURRENT_BINARY_DIR}/sanitized_java)
    execute_process(COMMAND ${copy_launcher})
  endif()
endif()
