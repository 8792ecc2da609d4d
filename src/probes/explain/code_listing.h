// A compiled method's machine code, with labels, and with names for what its numbers stand for.
#pragma once

#include <string>
#include <vector>

#include "code/compiled_method.h"
#include "probes/disassembler.h"

namespace cortado {

struct CompilationNotes;

struct ListedInstruction {
  uint32_t offset;
  uint32_t length;
  CodePosition position;
  std::string label;  // "L3" if something jumps here.
  std::string text;
  std::string comment;
};

// Needs keeps_code_positions, and comes while the notes are valid.
std::vector<ListedInstruction> list_code(const Disassembler& disassembler, const CompiledMethod& code,
                                         const CompilationNotes& notes);

}  // namespace cortado
