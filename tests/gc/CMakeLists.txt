cortado_tests(gc DEPENDS gc)
