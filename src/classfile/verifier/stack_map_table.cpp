#include "classfile/verifier/stack_map_table.h"

#include <algorithm>

#include "classfile/opcodes.h"
#include "support/symbols.h"

namespace cortado {
namespace {

using enum VerificationType::Kind;

// The first frame type of each form.
constexpr uint8_t kOneStackItem = 64;
constexpr uint8_t kReserved = 128;
constexpr uint8_t kOneStackItemExtended = 247;
constexpr uint8_t kSameExtended = 251;  // Chop frames are just below, and append frames above.
constexpr uint8_t kFull = 255;

constexpr VerificationType kTypesWithoutOperand[] = {
    kTop, kInt, kFloat, kDouble, kLong, kNull, kUninitializedThis};
constexpr uint8_t kObjectTag = 7;
constexpr uint8_t kUninitializedTag = 8;

bool has_uninitialized_this(const DeclaredLocal* locals) {
  return locals != nullptr && locals->has_uninitialized_this;
}

}  // namespace

const DeclaredLocal* StackMapTable::append(const DeclaredLocal* locals, VerificationType type) {
  return arena_.make<DeclaredLocal>(
      DeclaredLocal{locals, type, locals == nullptr ? 0 : locals->end_slot(),
                    type == kUninitializedThis || has_uninitialized_this(locals)});
}

Result<VerificationType> StackMapTable::read_type(ByteReader& in) {
  const uint8_t tag = in.u1();
  const uint16_t operand = tag >= kObjectTag ? in.u2() : 0;
  if (in.truncated()) return context_.reject_format("Truncated StackMapTable");
  if (tag < kObjectTag) return kTypesWithoutOperand[tag];
  if (tag == kObjectTag) {
    const ConstantPool& pool = context_.file.pool;
    if (pool.has(CpIndex{operand}, CpTag::kClass)) return VerificationType(pool.class_name(CpIndex{operand}));
    return context_.reject_format("Bad class index {} in StackMapTable", operand);
  }
  if (tag != kUninitializedTag)
    return context_.reject_format("Bad verification type {} in StackMapTable", tag);
  if (operand >= code_.bytes.size() || !instruction_starts_[operand] ||
      static_cast<Opcode>(code_.bytes[operand]) != Opcode::k_new) {
    return context_.reject_format("StackMapTable expects a new instruction at offset {}", operand);
  }
  return VerificationType::uninitialized(Bci{operand});
}

Result<void> StackMapTable::read_locals(ByteReader& in, size_t count, StackMapFrame& frame) {
  for (size_t i = 0; i < count; ++i) {
    frame.locals = append(frame.locals, TRY(read_type(in)));
    if (frame.locals->end_slot() > code_.max_locals)
      return context_.reject_format("A stack map frame exceeds max_locals");
  }
  return {};
}

Result<void> StackMapTable::read_stack(ByteReader& in, size_t count, StackMapFrame& frame) {
  if (count > in.remaining()) return context_.reject_format("Truncated StackMapTable");
  const auto slots = arena_.make_array<VerificationType>(2 * count);
  size_t size = 0;
  for (size_t i = 0; i < count; ++i) {
    const VerificationType type = TRY(read_type(in));
    slots[size++] = type;
    if (type.takes_two_slots()) slots[size++] = kUpperHalf;
  }
  if (size > code_.max_stack) return context_.reject_format("A stack map frame exceeds max_stack");
  frame.stack = slots.first(size);
  return {};
}

Result<uint16_t> StackMapTable::read_frame(ByteReader& in, StackMapFrame& frame) {
  const uint8_t form = in.u1();
  frame.stack = {};
  if (form < kReserved) {
    if (form >= kOneStackItem) TRY(read_stack(in, 1, frame));
    return form % kOneStackItem;
  }
  if (form < kOneStackItemExtended)
    return context_.reject_format("Reserved frame type {} in StackMapTable", form);

  const uint16_t offset_delta = in.u2();
  if (form == kOneStackItemExtended) {
    TRY(read_stack(in, 1, frame));
  } else if (form == kFull) {
    frame.locals = nullptr;
    TRY(read_locals(in, in.u2(), frame));
    TRY(read_stack(in, in.u2(), frame));
  } else if (form > kSameExtended) {
    TRY(read_locals(in, form - kSameExtended, frame));
  } else {
    for (int chopped = kSameExtended - form; chopped > 0; --chopped) {
      if (frame.locals == nullptr)
        return context_.reject_format("A stack map frame chops more locals than there are");
      frame.locals = frame.locals->previous;
    }
  }
  return offset_delta;
}

Result<void> StackMapTable::decode(const DescriptorTypes& method_types) {
  StackMapFrame frame;
  if (!context_.method->flags.is_static()) {
    frame.this_is_uninitialized =
        context_.method->name == sym::init && context_.file.name != sym::java_lang_Object;
    frame.locals = append(nullptr, frame.this_is_uninitialized ? kUninitializedThis : context_.this_type);
  }
  for (const VerificationType parameter : method_types.parameters)
    frame.locals = append(frame.locals, parameter);
  initial_frame_ = frame;
  if (code_.stack_map_table.empty()) return {};

  ByteReader in(code_.stack_map_table);
  const uint16_t count = in.u2();
  frames_.reserve(std::min<size_t>(count, in.remaining()));
  for (size_t i = 0; i < count; ++i) {
    const size_t offset = TRY(read_frame(in, frame)) + (i == 0 ? 0 : raw(frame.bci) + 1);
    if (in.truncated()) break;
    if (offset >= code_.bytes.size() || !instruction_starts_[offset]) {
      return context_.reject("The stack map frame at offset {} is not at an instruction", offset);
    }
    frame.bci = static_cast<Bci>(offset);
    frame.this_is_uninitialized = has_uninitialized_this(frame.locals) ||
                                  std::ranges::count(frame.stack, VerificationType(kUninitializedThis)) != 0;
    frames_.push_back(frame);
  }
  if (in.truncated() || in.remaining() != 0)
    return context_.reject_format("Wrong StackMapTable attribute length");
  return {};
}

const StackMapFrame* StackMapTable::find(int64_t offset) const {
  const auto offset_of = [](const StackMapFrame& frame) { return int64_t{raw(frame.bci)}; };
  const auto found = std::ranges::lower_bound(frames_, offset, {}, offset_of);
  return found != frames_.end() && offset_of(*found) == offset ? &*found : nullptr;
}

}  // namespace cortado
