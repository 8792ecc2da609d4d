// The program that holds the VM, and the hooks by which it may take over output and see the end come.
//
// Threads: the hooks are set before the VM starts a thread.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <string_view>

namespace cortado {

// As JNI_CreateJavaVM takes them. Each may be null.
struct HostHooks {
  int (*vfprintf)(FILE* stream, const char* format, va_list arguments) = nullptr;
  void (*exit)(int status) = nullptr;
  void (*abort)() = nullptr;
};

inline constinit HostHooks host_hooks;

// For the VM's own messages. Flushes, since Java writes to the same descriptors without stdio's buffer.
void print_message(FILE* stream, std::string_view text);

// Each calls its hook first.
[[noreturn]] void exit_process(int status);
[[noreturn]] void abort_process();

}  // namespace cortado
