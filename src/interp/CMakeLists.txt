cortado_library(interp DEPENDS x86 runtime code slotcode support)
