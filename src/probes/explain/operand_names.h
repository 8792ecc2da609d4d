// What the numbers in compiled code stand for. Each function gives an empty name if it does not know.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "code/compilation_notes.h"
#include "code/compiled_method.h"
#include "probes/disassembler.h"

namespace cortado {

std::string stub_name(CodeAddress address);
std::string object_name(HeapRef object);

// A number is named only in the code of an instruction that links to it, so a program's own constant is
// not taken for an address.
class OperandNames {
 public:
  explicit OperandNames(const CompilationNotes& notes);

  std::string describe(const MachineInstruction& instruction, const CodePosition& position) const;

 private:
  using Key = std::tuple<uint32_t, uint32_t, uint64_t>;  // Scope, index and the number.

  void add(const CompiledInstruction& compiled);
  std::string memory_name(const MachineInstruction::Memory& memory, const CodePosition& position) const;

  std::map<Key, std::string> addresses_;
  std::map<Key, std::string> heap_offsets_;
};

}  // namespace cortado
