cortado_library(jdk DEPENDS jni)
set_source_files_properties(properties.cpp PROPERTIES COMPILE_DEFINITIONS CORTADO_VERSION="${PROJECT_VERSION}")
