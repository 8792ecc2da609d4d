// Emits the code that moves values between registers, the frame and the method's constants.
//
// It changes no flags, and of the scratch registers only rcx.
#pragma once

#include <unordered_map>
#include <vector>

#include "code/compiled_method.h"
#include "jit/template/slot_value.h"
#include "x86/emitter.h"

namespace cortado {

inline Gp general_register(Register reg) { return x86::gpq(reg); }
inline Xmm float_register(Register reg) { return x86::xmm(reg - SavedRegisters::kFirstFloat); }

class Mover {
 public:
  struct Move {
    Register to;
    SlotValue from;
  };

  Mover(Emitter& as, CodeDescription& description);

  void load(Register to, const SlotValue& from);
  void store(const Mem& to, const SlotValue& from);
  // As if all at once. The targets differ.
  void load_all(std::span<Move> moves);

  static bool needs_transfer(Snapshot from, Snapshot to);
  void transfer(Snapshot from, Snapshot to);

  Mem literal(uint64_t bits, uint32_t size);
  uint32_t object_index(uint64_t ref);
  // After all code.
  void emit_constants();

 private:
  Mem object_cell(uint64_t ref);

  Emitter& as_;
  CodeDescription& description_;
  Label literals_label_;
  Label objects_label_;
  std::vector<uint64_t> literals_;
  std::unordered_map<uint64_t, uint32_t> object_indexes_;
};

}  // namespace cortado
