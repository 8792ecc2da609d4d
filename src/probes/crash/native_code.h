// The library and the function that an address lies in, and whose they are.
#pragma once

#include <cstdint>
#include <string_view>

#include "probes/crash/report_file.h"

namespace cortado {

class NativeCode {
 public:
  enum class Owner : uint8_t { kNobody, kVm, kSystem, kJdk, kUser };

  explicit NativeCode(uintptr_t address);

  Owner owner(std::string_view java_home) const;
  const char* path() const { return path_; }
  // As in "libc.so.6+0x3c050". Only if some library holds the address.
  void add_place(FixedText& text) const;
  // As in "abort+0xd3", also for functions that are not exported. False if no symbol covers the address.
  bool add_function(FixedText& text, bool may_allocate) const;

 private:
  std::string_view file_name() const;

  uintptr_t address_;
  uintptr_t load_offset_ = 0;
  const char* path_ = nullptr;
};

}  // namespace cortado
