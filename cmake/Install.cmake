# `cmake --install` and the Debian package. lib/cortado has the layout of the build folder, and
# nothing in it knows the prefix.

set(root lib/cortado)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME files)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(staging ${PROJECT_BINARY_DIR}/install)

install(TARGETS cortado cortado-lab RUNTIME DESTINATION ${root}/bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lab/classes DESTINATION ${root}/lab)
install(TARGETS jvm LIBRARY DESTINATION ${root}/jdk/lib/server)
install(PROGRAMS ${CORTADO_LINK_JDK} src/launcher/jshell src/image/make-images DESTINATION ${root}/bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/image/classes DESTINATION ${root}/image OPTIONAL)
install(FILES ${PROJECT_BINARY_DIR}/image/list DESTINATION ${root}/image OPTIONAL)

configure_file(src/launcher/cortado.1.in ${staging}/cortado.1 @ONLY)
configure_file(src/lab/cortado-lab.1.in ${staging}/cortado-lab.1 @ONLY)
install(FILES ${staging}/cortado.1 ${staging}/cortado-lab.1 DESTINATION share/man/man1)
install(DIRECTORY docs/ DESTINATION share/doc/cortado)

foreach(program IN ITEMS cortado cortado-lab)
  file(CREATE_LINK ../${root}/bin/${program} ${staging}/${program} SYMBOLIC)
  install(FILES ${staging}/${program} DESTINATION bin)
endforeach()

# The package leaves this component out: dpkg links the JDK of the machine that it installs on.
install(CODE "execute_process(COMMAND \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${root}/bin/link-jdk\"
                              \"${CORTADO_JDK}\" COMMAND_ERROR_IS_FATAL ANY)"
        COMPONENT jdk_links)

set(debian_jdk /usr/lib/jvm/java-17-openjdk-amd64)
foreach(name IN ITEMS postinst prerm triggers)
  configure_file(cmake/debian/${name} ${staging}/${name} @ONLY)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${staging}/${name})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} files /)
set(CPACK_PACKAGE_CONTACT "The Cortado project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Java virtual machine with a template JIT")
set(CPACK_PACKAGE_DESCRIPTION "Runs the OpenJDK 17 class library, and takes the command line of java.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
# The disassembler opens Zydis when it is first needed, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openjdk-17-jdk-headless, libzydis4.0")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
