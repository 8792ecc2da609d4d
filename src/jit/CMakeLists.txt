cortado_library(jit DEPENDS x86 runtime code slotcode support)
