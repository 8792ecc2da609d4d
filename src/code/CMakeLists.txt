cortado_library(code DEPENDS object slotcode support)
