cortado_tests(support DEPENDS support)
