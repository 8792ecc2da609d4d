cortado_library(classfile DEPENDS support)
