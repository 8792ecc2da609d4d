cortado_benchmarks(gc DEPENDS gc code)
