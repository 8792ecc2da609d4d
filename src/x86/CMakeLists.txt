find_package(asmjit REQUIRED GLOBAL)
cortado_library(x86 DEPENDS runtime code slotcode object support LIBRARIES asmjit::asmjit)
