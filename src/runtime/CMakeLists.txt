cortado_library(runtime DEPENDS code gc object slotcode classfile support LIBRARIES ${CMAKE_DL_LIBS})
set_source_files_properties(monitoring/gc_log.cpp PROPERTIES COMPILE_DEFINITIONS CORTADO_VERSION="${PROJECT_VERSION}")
