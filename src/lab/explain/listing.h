// Lines up a method's source, bytecode, slot code and machine code, in the order of its slot code.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lab/document.h"

namespace cortado::lab {

struct MachineLine {
  enum class Kind : uint8_t { kInstruction, kLabel, kInlinedFrom };

  Kind kind;
  std::string text;
  std::string comment = {};
  uint64_t samples = 0;
};

// One instruction of slot code, with what it was made from and what was made of it.
struct ListingRow {
  std::string heading;  // Set on the first row of the cold code.
  std::string source;   // With its number. Empty while the line stays the same.
  std::vector<std::string> bytecode;
  std::string slot_code;
  uint64_t samples = 0;  // In the interpreter.
  std::vector<MachineLine> machine_code;
};

// `compiled` is one of the method's, or null.
std::vector<ListingRow> list_method(const Json& method, const Json& compiled);

// "12  return x;", or "line 12" without the source.
std::string source_line(const Json& method, int line);

}  // namespace cortado::lab
