# Settings of the builds with CORTADO_SANITIZE, which need Clang.

set(address_checks -fsanitize=address,undefined
    # The VM has no RTTI, and generated code has no type signature in front of it.
    -fno-sanitize=vptr,function -fno-sanitize-recover=all
    # The VM compares the addresses of locals with those of frames, so they must stay on the stack.
    -fsanitize-address-use-after-return=never)
set(thread_checks -fsanitize=thread)

if(CORTADO_SANITIZE)
  if(NOT DEFINED ${CORTADO_SANITIZE}_checks OR NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    message(FATAL_ERROR "CORTADO_SANITIZE is `address` or `thread`, and needs Clang. Use a preset.")
  endif()
  add_compile_options(${${CORTADO_SANITIZE}_checks} -fno-omit-frame-pointer)
  # A program that contains the VM hides its symbols, so the runtime that replaces malloc stays outside.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-x86_64.so
                  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET runtime PARENT_PATH runtimes)
  add_link_options(${${CORTADO_SANITIZE}_checks} -shared-libsan LINKER:-rpath,${runtimes})
  # ccache needs this to cache what uses a precompiled header.
  if(CORTADO_CCACHE)
    list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros)
  endif()
endif()

# Parsing the standard library is over half of the time of these builds, which CI makes from nothing.
function(cortado_precompile_for_sanitizers target)
  if(CORTADO_SANITIZE)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <array> <atomic> <bit> <map> <memory> <mutex> <optional> <span> <string> <unordered_map>
      <vector> <fmt/core.h> ${ARGN})
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  endif()
endfunction()
