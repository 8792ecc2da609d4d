cortado_library(jdk DEPENDS jni)
