cortado_library(runtime DEPENDS code gc object slotcode classfile support LIBRARIES ${CMAKE_DL_LIBS})
