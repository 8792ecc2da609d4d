# Each <group>/<Name>.java is a program whose output and exit status must match <Name>.expected,
# which scripts/update-expected records from HotSpot. CTest runs it in every mode, as
# java/<group>/<Name>/<mode>, with the labels `java`, the group and the mode. What the programs
# of a group share is in <group>/helpers.

set(modes interpreter template eager gc_stress code_stress)
set(interpreter_flags -Xint)
set(template_flags -XX:TieredStopAtLevel=1)
set(eager_flags -Xcomp)
set(gc_stress_flags -XX:StressGcEvery=20000 -XX:+VerifyHeap)
set(code_stress_flags -XX:+StressOnStackReplacement -XX:ReservedCodeCacheSize=512k -XX:UseAVX=0 -XX:TLABSize=64
                      -XX:StressGcEveryPoll=1000000)

add_custom_target(java_tests ALL)

file(GLOB all_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.java)
list(TRANSFORM all_sources REPLACE "/.*" "" OUTPUT_VARIABLE groups)
list(REMOVE_DUPLICATES groups)

foreach(group IN LISTS groups)
  file(GLOB sources ${group}/*.java)
  set(classes ${CMAKE_CURRENT_BINARY_DIR}/${group})
  file(GLOB helpers CONFIGURE_DEPENDS ${group}/helpers/*.java)
  cortado_java_classes(java_tests_${group} ${classes} ${sources} ${helpers})
  add_dependencies(java_tests java_tests_${group})

  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    foreach(mode IN LISTS modes)
      set(test java/${group}/${name}/${mode})
      add_test(NAME ${test} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-case ${source} ${classes}
                                    ${PROJECT_BINARY_DIR}/bin/cortado ${${mode}_flags})
      set_tests_properties(${test} PROPERTIES LABELS "java;${group};${mode}" TIMEOUT 300)
    endforeach()
  endforeach()
endforeach()
