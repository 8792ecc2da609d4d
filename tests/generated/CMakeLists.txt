# Generated programs, compared with HotSpot. <build>/bin/compare-generated --help says how to run more of them.

set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
set(asm --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java)
cortado_java_classes(generated_classes ${classes} ${sources} OPTIONS ${asm})

# javac is most of the work, and C2 would not repay its own time.
set(java ${CORTADO_JDK}/bin/java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn128m ${asm} -cp ${classes})
list(JOIN java "' '" quoted_java)
set(compare ${PROJECT_BINARY_DIR}/bin/compare-generated)
file(GENERATE OUTPUT ${compare}
     CONTENT "#!/bin/sh\nexec '${quoted_java}' driver.Compare --vm '${PROJECT_BINARY_DIR}/bin/cortado' \
--output '${PROJECT_BINARY_DIR}/generated-failures' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

add_test(NAME generated/source COMMAND ${compare} --kinds source --seeds 1-100 --shrink 60)
add_test(NAME generated/bytecode COMMAND ${compare} --kinds bytecode --seeds 1-200 --shrink 60)
add_test(NAME generated/driver COMMAND ${java} driver.SelfTest ${CMAKE_CURRENT_BINARY_DIR}/self-test)
set_tests_properties(generated/source generated/bytecode generated/driver PROPERTIES LABELS generated TIMEOUT 600)
