find_package(nlohmann_json REQUIRED GLOBAL)
cortado_library(probes DEPENDS jdk interp jit LIBRARIES nlohmann_json::nlohmann_json)
