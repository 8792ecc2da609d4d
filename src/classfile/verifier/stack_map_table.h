// Decodes a StackMapTable attribute (JVMS 4.7.4).
//
// Frames share their locals as lists with common tails, so the decoded table grows with the
// attribute's size and not with frames times locals.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "classfile/big_endian.h"
#include "classfile/verifier/verify_context.h"

namespace cortado {

// The last local of a frame. A long or double is one link.
struct DeclaredLocal {
  const DeclaredLocal* previous;  // Null at slot zero.
  VerificationType type;
  uint32_t slot;
  bool has_uninitialized_this;  // Here or in a previous link.
  // The TypeFrame version that was last found to fit this link and all previous ones.
  mutable uint32_t fitting_version = 0;

  uint32_t end_slot() const { return slot + (type.takes_two_slots() ? 2 : 1); }
};

struct StackMapFrame {
  Bci bci{};
  const DeclaredLocal* locals = nullptr;
  std::span<const VerificationType> stack;  // One element per slot.
  bool this_is_uninitialized = false;
};

class StackMapTable {
 public:
  // `instruction_starts` has an element per byte of the current method's code.
  StackMapTable(VerifyContext& context, const std::vector<bool>& instruction_starts)
      : context_(context), code_(*context.method->code), instruction_starts_(instruction_starts) {}

  Result<void> decode(const DescriptorTypes& method_types);

  // What the method's descriptor implies.
  const StackMapFrame& initial_frame() const { return initial_frame_; }
  // In order of position.
  std::span<const StackMapFrame> frames() const { return frames_; }
  // Null if no frame is declared there.
  const StackMapFrame* find(int64_t offset) const;

 private:
  const DeclaredLocal* append(const DeclaredLocal* locals, VerificationType type);
  Result<VerificationType> read_type(ByteReader& in);
  Result<void> read_locals(ByteReader& in, size_t count, StackMapFrame& frame);
  Result<void> read_stack(ByteReader& in, size_t count, StackMapFrame& frame);
  // Turns the previous frame into the next, and returns the offset delta.
  Result<uint16_t> read_frame(ByteReader& in, StackMapFrame& frame);

  VerifyContext& context_;
  const Code& code_;
  const std::vector<bool>& instruction_starts_;
  Arena arena_;
  StackMapFrame initial_frame_;
  std::vector<StackMapFrame> frames_;
};

}  // namespace cortado
