cortado_library(slotcode DEPENDS classfile support)
