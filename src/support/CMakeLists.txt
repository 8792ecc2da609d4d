cortado_library(support LIBRARIES Threads::Threads)
