cortado_tests(object DEPENDS object)
