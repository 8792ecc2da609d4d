cortado_tests(code DEPENDS code)
