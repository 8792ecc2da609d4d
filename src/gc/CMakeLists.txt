cortado_library(gc DEPENDS object support)
# Compaction counts bitmap bits for every reference it updates.
target_compile_options(cortado_gc PUBLIC -mpopcnt)
