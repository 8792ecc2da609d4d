cortado_library(object DEPENDS classfile support)
