cmake_minimum_required(VERSION 3.25)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -DNDEBUG" CACHE STRING "Flags of the optimised build")
set(CMAKE_CXX_FLAGS_DEBUG "-Og -g" CACHE STRING "Flags of the build with DCHECKs")

project(Cortado VERSION 0.1.0 LANGUAGES CXX)

option(CORTADO_BUILD_TESTS "Build the tests" ON)
option(CORTADO_BUILD_BENCHMARKS "Build the benchmarks" ON)
option(CORTADO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Jdk.cmake)
include(cmake/Targets.cmake)
include(cmake/Vm.cmake)

cortado_add_folders(src)
include(cmake/Install.cmake)
if(CORTADO_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  cortado_add_folders(tests)
endif()
if(CORTADO_BUILD_BENCHMARKS)
  cortado_add_folders(bench)
endif()
