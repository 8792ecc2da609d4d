# Programs and libraries that contain the whole VM, and the JAVA_HOME around it.

set(CORTADO_HOME ${PROJECT_BINARY_DIR}/jdk)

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

function(cortado_link_jdk_entries folder)
  file(MAKE_DIRECTORY ${CORTADO_HOME}/${folder})
  file(GLOB entries RELATIVE ${CORTADO_JDK}/${folder} ${CORTADO_JDK}/${folder}/*)
  list(REMOVE_ITEM entries ${ARGN})
  foreach(entry IN LISTS entries)
    cmake_path(SET original NORMALIZE ${CORTADO_JDK}/${folder}/${entry})
    file(CREATE_LINK ${original} ${CORTADO_HOME}/${folder}/${entry} SYMBOLIC)
  endforeach()
endfunction()

# Links to everything in the installed JDK except its VMs. The programs are copies, because each
# finds its home by resolving its own path.
function(cortado_make_overlay_home)
  cortado_link_jdk_entries(. bin lib)
  cortado_link_jdk_entries(lib client dcevm jvm.cfg minimal server zero)
  file(CONFIGURE OUTPUT ${CORTADO_HOME}/lib/jvm.cfg CONTENT "-server KNOWN\n-client IGNORE\n")
  file(GLOB programs RELATIVE ${CORTADO_JDK} ${CORTADO_JDK}/bin/*)
  foreach(program IN LISTS programs)
    configure_file(${CORTADO_JDK}/${program} ${CORTADO_HOME}/${program} COPYONLY)
  endforeach()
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
