// Decodes one instruction of a method's bytecode.
//
//   for (const Bytecode bytecode : Bytecodes(code.bytes)) { ... bytecode.opcode() ... }
//
// Invariant: a Bytecode is made only where is_decodable() holds, as it does all through verified or
// trusted code.
#pragma once

#include <cstddef>
#include <cstdint>

#include "classfile/big_endian.h"
#include "classfile/opcodes.h"
#include "classfile/types.h"

namespace cortado {

// Whether a known instruction starts at `position` and ends within `code`.
bool is_decodable(Bytes code, size_t position);

struct SwitchCase {
  int32_t key;
  int64_t offset;  // Of the target from the start of the code; any value until verified.

  Bci target() const { return static_cast<Bci>(offset); }
};

// The table of a tableswitch or a lookupswitch.
class SwitchTable {
 public:
  SwitchTable(const uint8_t* code, Bci bci)
      : words_(code + ((raw(bci) + 4) & ~3)),
        bci_(raw(bci)),
        is_dense_(static_cast<Opcode>(code[raw(bci)]) == Opcode::k_tableswitch) {}

  // A dense table has consecutive keys, from low() to high().
  bool is_dense() const { return is_dense_; }
  int32_t low() const { return word(1); }
  int32_t high() const { return word(2); }

  int64_t default_offset() const { return bci_ + word(0); }
  Bci default_target() const { return static_cast<Bci>(default_offset()); }

  size_t size() const { return is_dense_ ? int64_t{high()} - low() + 1 : word(1); }
  SwitchCase operator[](size_t i) const {
    if (is_dense_) return {low() + static_cast<int32_t>(i), bci_ + word(3 + i)};
    return {word(2 + 2 * i), bci_ + word(3 + 2 * i)};
  }

  const uint8_t* begin_of_words() const { return words_; }
  const uint8_t* end_of_words() const { return words_ + 4 * (is_dense_ ? 3 + size() : 2 + 2 * size()); }

 private:
  int32_t word(size_t i) const { return load_s4(words_ + 4 * i); }

  const uint8_t* words_;
  int64_t bci_;
  bool is_dense_;
};

class Bytecode {
 public:
  Bytecode(Bytes code, Bci bci) : at_(code.data() + raw(bci)), bci_(bci) {}

  Bci bci() const { return bci_; }
  Bci next_bci() const { return static_cast<Bci>(raw(bci_) + length()); }

  // Never k_wide: a widened instruction has the opcode that it widens.
  Opcode opcode() const { return static_cast<Opcode>(at_[is_wide() ? 1 : 0]); }
  const OpcodeInfo& info() const { return opcode_info(opcode()); }
  bool is_wide() const { return static_cast<Opcode>(at_[0]) == Opcode::k_wide; }

  uint32_t length() const {
    const uint8_t fixed = kOpcodeInfos[at_[0]].length;
    if (fixed != 0) return fixed;
    if (is_wide()) return opcode() == Opcode::k_iinc ? 6 : 4;
    return static_cast<uint32_t>(switch_table().end_of_words() - at_);
  }

  // Of a load, a store, iinc or ret, including the index implied by iload_0 and the like.
  uint16_t local_index() const {
    if (is_wide()) return load_u2(at_ + 2);
    if (info().operands != OperandFormat::kImpliedLocal) return at_[1];
    const Opcode first = info().reads_local() ? Opcode::k_iload_0 : Opcode::k_istore_0;
    return (at_[0] - static_cast<uint8_t>(first)) % 4;
  }

  // The constant of bipush, sipush or iinc, or the one implied by iconst_1, dconst_0 and the like.
  int32_t immediate() const;

  CpIndex pool_index() const {
    return CpIndex{opcode() == Opcode::k_ldc ? uint16_t{at_[1]} : load_u2(at_ + 1)};
  }

  // Where a branch leads, from the start of the code; any value until verified.
  int64_t branch_offset() const {
    const bool is_far = info().operands == OperandFormat::kWideBranch;
    return int64_t{raw(bci_)} + (is_far ? load_s4(at_ + 1) : load_s2(at_ + 1));
  }
  Bci branch_target() const { return static_cast<Bci>(branch_offset()); }

  SwitchTable switch_table() const { return {at_ - raw(bci_), bci_}; }

  // Of newarray.
  BasicType element_type() const { return static_cast<BasicType>(at_[1] - kFirstArrayTypeCode); }
  // Of multianewarray.
  uint8_t dimensions() const { return at_[3]; }

  // The byte at `offset` from the instruction's first.
  uint8_t byte_at(size_t offset) const { return at_[offset]; }

 private:
  static constexpr uint8_t kFirstArrayTypeCode = 4;

  const uint8_t* at_;
  Bci bci_;
};

// The instructions of a method, for a range-based `for`.
class Bytecodes {
 public:
  struct Iterator {
    Bytes code;
    size_t position;

    Bytecode operator*() const { return {code, static_cast<Bci>(position)}; }
    void operator++() { position += (**this).length(); }
    bool operator!=(size_t end) const { return position < end; }
  };

  explicit Bytecodes(Bytes code) : code_(code) {}

  Iterator begin() const { return {code_, 0}; }
  size_t end() const { return code_.size(); }

 private:
  Bytes code_;
};

}  // namespace cortado
