# Programs and libraries that contain the whole VM, and the JAVA_HOME around it.

set(CORTADO_HOME ${PROJECT_BINARY_DIR}/jdk)
set(CORTADO_LINK_JDK ${PROJECT_BINARY_DIR}/bin/link-jdk)

# Makes `target` a libjvm.so in the eyes of the JDK's libraries, which know it by SONAME and symbol
# version. That works for a program as well as for a shared library.
function(cortado_contain_vm target)
  set(exports ${PROJECT_SOURCE_DIR}/src/vm/exports.map)
  # Nothing refers to the exports, so they would not be taken from an archive.
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:cortado_jdk> $<TARGET_OBJECTS:cortado_vm>)
  target_link_libraries(${target} PRIVATE cortado_vm)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS ${exports})
  target_link_options(${target} PRIVATE
    LINKER:-soname,libjvm.so,--version-script=${exports},--export-dynamic
    # See src/vm/asmjit_stderr.cpp.
    LINKER:--exclude-libs,ALL,--wrap=stderr
    # Each library to load and each relocation to apply delays every start.
    -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections,-z,now,-z,pack-relative-relocs)
endfunction()

# Surrounds the VM with the installed JDK, now and whenever that one is updated.
function(cortado_make_overlay_home)
  configure_file(${PROJECT_SOURCE_DIR}/src/launcher/link-jdk.in ${CORTADO_LINK_JDK} @ONLY)
  configure_file(${PROJECT_SOURCE_DIR}/src/launcher/jshell ${PROJECT_BINARY_DIR}/bin COPYONLY)
  execute_process(COMMAND ${CORTADO_LINK_JDK} ${CORTADO_JDK} COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CORTADO_JDK}/release)
endfunction()

# Like cortado_tests, for a suite that boots the VM in its own process (tests/vm_fixture.h). The
# folder's Java sources are compiled onto that VM's class path.
function(cortado_vm_tests name)
  cortado_tests(${name} ${ARGN})
  cortado_contain_vm(${name}_tests)
  set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
  target_compile_definitions(${name}_tests PRIVATE
    CORTADO_HOME="${CORTADO_HOME}" CORTADO_TEST_CLASSES="${classes}")
  file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS *.java)
  if(java_sources)
    cortado_java_classes(${name}_test_classes ${classes} ${java_sources}
                         OPTIONS --add-exports java.base/jdk.internal.misc=ALL-UNNAMED)
    add_dependencies(${name}_tests ${name}_test_classes)
  endif()
endfunction()
