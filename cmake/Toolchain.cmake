# Compiler settings that every target shares.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS ON)  # TRY is a GNU statement expression.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_program(CORTADO_CCACHE ccache)
if(CORTADO_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Hashing relative paths lets several checkouts share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CORTADO_CCACHE})
endif()

add_compile_options(-Wall -Wextra -Werror -fno-strict-aliasing -ftls-model=initial-exec)
include_directories(${PROJECT_SOURCE_DIR}/src)

find_package(Threads REQUIRED)
