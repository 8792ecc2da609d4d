cortado_tests(slotcode DEPENDS slotcode)
