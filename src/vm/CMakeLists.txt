cortado_library(vm DEPENDS probes jdk interp jit)

add_library(jvm SHARED)
cortado_contain_vm(jvm)
set_target_properties(jvm PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CORTADO_HOME}/lib/server)
target_link_options(jvm PRIVATE LINKER:-z,defs)
cortado_make_overlay_home()
