// An ELF file in memory that tells a debugger one piece of code's name, and how to find its caller.
#pragma once

#include <cstdint>
#include <string_view>

#include "probes/record_bytes.h"

namespace cortado {

// DWARF call frame instructions. They start from a function's entry, with the return address on top.
class FrameRules {
 public:
  // What follows holds from this distance into the code.
  FrameRules& from(uint32_t code_offset);
  // So many bytes lie between the stack pointer and the return address.
  FrameRules& depth(uint32_t bytes);
  // As many as the frame's Method says.
  FrameRules& interpreted_depth();
  // The caller's register, by its x86 number, was the nth to be pushed.
  FrameRules& pushed(uint32_t reg, uint32_t nth);

  std::string_view bytes() const { return bytes_; }

 private:
  RecordBytes bytes_;
  uint32_t code_offset_ = 0;
};

RecordBytes debug_image(uint32_t start, uint32_t size, std::string_view name, const FrameRules& rules);

}  // namespace cortado
