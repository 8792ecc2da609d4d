#include "jit/template/folding.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "object/method_area.h"
#include "runtime/execution/site_linking.h"
#include "runtime/loading/loading.h"

namespace cortado {
namespace {

using enum BasicType;

SlotValue integer(BasicType type, int64_t value) {
  return SlotValue::number(type, type == kLong ? static_cast<uint64_t>(value) : static_cast<uint32_t>(value));
}

SlotValue constant_of(BasicType type, Value value) {
  return type == kReference ? SlotValue::object(value.as_heap_ref())
                            : SlotValue::number(computational_type(type), value.bits());
}

bool is_null(const SlotValue& value) { return value.is_constant && value.bits == 0; }

bool is_commutative(Op op) {
  return op == Op::kAdd || op == Op::kMul || op == Op::kAnd || op == Op::kOr || op == Op::kXor ||
         op == Op::kMin || op == Op::kMax;
}

// Both operands are sign-extended.
std::optional<int64_t> calculate(Op op, BasicType type, int64_t left, int64_t right) {
  const auto a = static_cast<uint64_t>(left);
  const auto b = static_cast<uint64_t>(right);
  const uint64_t count = b & (type == kLong ? 63 : 31);
  switch (op) {
    case Op::kAdd: return a + b;
    case Op::kSub: return a - b;
    case Op::kMul: return a * b;
    case Op::kDiv: return right == 0 || right == -1 ? std::nullopt : std::optional(left / right);
    case Op::kRem: return right == 0 || right == -1 ? std::nullopt : std::optional(left % right);
    case Op::kAnd: return a & b;
    case Op::kOr: return a | b;
    case Op::kXor: return a ^ b;
    case Op::kShl: return a << count;
    case Op::kShr: return left >> count;
    case Op::kUshr: return (type == kLong ? a : static_cast<uint32_t>(a)) >> count;
    case Op::kMin: return std::min(left, right);
    case Op::kMax: return std::max(left, right);
    default: return (left > right ? 1 : 0) - (left < right ? 1 : 0);
  }
}

std::optional<SlotValue> fold_arithmetic(const Operation& operation) {
  const Op op = operation.op();
  const SlotValue& left = operation.operand(0);
  const SlotValue& right = operation.operand(1);
  if (is_floating_point(operation.instruction.form.type) || !right.is_constant) return std::nullopt;
  if (left.is_constant) {
    const std::optional<int64_t> result =
        calculate(op, operation.instruction.form.type, left.signed_constant(), right.signed_constant());
    return result ? std::optional(integer(operation.result_type, *result)) : std::nullopt;
  }
  const bool keeps_with_zero = op == Op::kAdd || op == Op::kSub || (op >= Op::kOr && op <= Op::kUshr);
  const bool keeps_with_one = op == Op::kMul || op == Op::kDiv;
  if ((keeps_with_zero && right.bits == 0) || (keeps_with_one && right.bits == 1)) return left;
  return std::nullopt;
}

std::optional<SlotValue> fold_field(const Operation& operation, Object* holder) {
  const Field& field = *from_low_address<Field>(operation.instruction.detail);
  if (holder == nullptr || (!field.is_trusted_final && !field.is_stable)) return std::nullopt;
  if (field.flags.is_static() && !field.holder->is_initialized()) return std::nullopt;
  SlotValue value =
      constant_of(field.type, load_value(holder->address_of<std::byte>(field.offset), field.type));
  if (field.is_stable) {
    if (value.bits == 0 && !field.is_trusted_final) return std::nullopt;
    value.stable_dimensions = static_cast<uint8_t>(array_dimensions(field.descriptor.view()));
  }
  return value;
}

std::optional<SlotValue> fold_element(const Operation& operation) {
  const SlotValue& array = operation.operand(0);
  const SlotValue& index = operation.operand(1);
  auto* object = static_cast<Array*>(array.constant_object());
  if (object == nullptr || array.stable_dimensions == 0 || !index.is_constant) return std::nullopt;
  if (index.bits >= static_cast<uint64_t>(object->length())) return std::nullopt;
  const BasicType type = operation.instruction.form.type;
  SlotValue element =
      constant_of(type, load_value(object->data(type) + index.bits * size_in_bytes(type), type));
  element.stable_dimensions = array.stable_dimensions - 1;
  return element.bits != 0 ? std::optional(element) : std::nullopt;
}

// Whether the value, if it is not null, is an instance of the class.
std::optional<bool> is_instance(const SlotValue& value, const Class& cls) {
  if (cls.super == nullptr && !cls.is_primitive()) return true;
  if (value.cls != nullptr && value.cls->is_subtype_of(cls)) return true;
  return value.is_exact ? std::optional(false) : std::nullopt;
}

std::optional<SlotValue> fold_type_check(const Operation& operation) {
  const SlotValue& object = operation.operand(0);
  const std::optional<bool> known = is_instance(object, operation.linked<Class>());
  if (operation.op() == Op::kCheckCast)
    return is_null(object) || known == true ? std::optional(object) : std::nullopt;
  if (is_null(object) || known == false) return integer(kInt, 0);
  return known == true && object.is_non_null ? std::optional(integer(kInt, 1)) : std::nullopt;
}

Class* mirrored_by(const SlotValue& mirror) {
  return mirror.constant_object() != nullptr ? static_cast<Mirror*>(mirror.constant_object())->mirrored()
                                             : nullptr;
}

void keep_inputs(Operation& operation, uint32_t first, uint32_t count) {
  operation.inputs = operation.inputs.subspan(first, count);
  operation.instruction.form.input_count = static_cast<uint8_t>(count);
}

}  // namespace

void simplify(Operation& operation) {
  Form& form = operation.instruction.form;
  const bool may_swap = form.input_count == 2 && (is_commutative(form.op) || form.op == Op::kBranch);
  if (may_swap && !operation.operand(1).is_constant) {
    // Templates take a constant last, and work in place on their first operand.
    if (operation.operand(0).is_constant ||
        (form.op != Op::kBranch && operation.inputs[1] == operation.result)) {
      std::swap(operation.inputs[0], operation.inputs[1]);
      if (form.op != Op::kBranch) return;
      form.flags = (form.flags & ~Form::kConditionMask) | static_cast<uint8_t>(mirrored(form.condition()));
    }
  }
  // The raw bits of a double are masked where they are, since they usually become a double again.
  if (form.op == Op::kAnd && form.type == kLong && operation.operand(1).is_constant) {
    const SlotValue& bits = operation.operand(0);
    if (!bits.is_constant && bits.has_register() && is_float_register(bits.reg)) form.type = kDouble;
  }
  if (form.op == Op::kIsInstance) {
    if (const Class* cls = mirrored_by(operation.operand(0)); cls != nullptr && !cls->is_primitive()) {
      keep_inputs(operation, 1, 1);
      specialize_type_check(operation.instruction, Op::kInstanceOf, *cls);
    }
  }
  if (form.op == Op::kAllocateInstance && operation.operand(0).is_non_null) {
    const Class* cls = mirrored_by(operation.operand(1));
    if (cls != nullptr && cls->is_initialized() && cls->shape == Shape::kInstance && cls->file != nullptr &&
        !cls->flags.has_any(kAccAbstract | kAccInterface)) {
      keep_inputs(operation, 0, 0);
      specialize_new(operation.instruction, *cls);
    }
  }
}

SlotValue fold_narrowing(const SlotValue& constant, BasicType type) {
  const int64_t value = constant.signed_constant();
  switch (type) {
    case kBoolean: return integer(kInt, value & 1);
    case kByte: return integer(kInt, static_cast<int8_t>(value));
    case kShort: return integer(kInt, static_cast<int16_t>(value));
    case kChar: return integer(kInt, static_cast<uint16_t>(value));
    default: return integer(type, value);
  }
}

std::optional<SlotValue> fold(const Operation& operation) {
  const BasicType type = operation.instruction.form.type;
  const SlotValue& first = operation.operand(0);
  switch (operation.op()) {
    case Op::kLoadRoot: return SlotValue::object(operation.linked<HeapRef>());
    case Op::kAdd:
    case Op::kSub:
    case Op::kMul:
    case Op::kDiv:
    case Op::kRem:
    case Op::kAnd:
    case Op::kOr:
    case Op::kXor:
    case Op::kShl:
    case Op::kShr:
    case Op::kUshr:
    case Op::kMin:
    case Op::kMax:
    case Op::kCompare: return fold_arithmetic(operation);
    case Op::kFromInt:
    case Op::kFromLong:
      return first.is_constant && !is_floating_point(type) ? std::optional(fold_narrowing(first, type))
                                                           : std::nullopt;
    case Op::kGetField: return fold_field(operation, first.constant_object());
    case Op::kGetStatic:
      return fold_field(operation, decode(*from_low_address<HeapRef>(operation.instruction.cache)));
    case Op::kArrayLength:
      if (first.constant_object() == nullptr) return std::nullopt;
      return integer(kInt, static_cast<Array*>(first.constant_object())->length());
    case Op::kArrayLoad: return fold_element(operation);
    case Op::kCheckCast:
    case Op::kInstanceOf: return fold_type_check(operation);
    case Op::kGetClass:
      return first.is_exact && first.is_non_null ? std::optional(SlotValue::object(*first.cls->mirror_cell))
                                                 : std::nullopt;
    default: return std::nullopt;
  }
}

std::optional<int32_t> fold_jump(const Operation& operation, const Instruction& original) {
  const Form form = operation.instruction.form;
  const SlotValue& left = operation.operand(0);
  if (has_effect(form.op, OpInfo::kSwitches) && left.is_constant) {
    const std::span<const SwitchEntry> entries = original.switch_entries();
    return std::ranges::find(entries.begin(), entries.end() - 1, left.signed_constant(), &SwitchEntry::key)
        ->distance;
  }
  if (form.op != Op::kBranch || is_floating_point(form.type)) return std::nullopt;
  const SlotValue& right = operation.operand(1);
  bool is_taken = false;
  if (left.is_constant && right.is_constant) {
    is_taken = holds(form.condition(), left.signed_constant(), right.signed_constant());
  } else if (form.type == kReference && left.is_non_null && is_null(right)) {
    is_taken = form.condition() == Condition::kNotEqual;
  } else {
    return std::nullopt;
  }
  return is_taken ? original.link : static_cast<int32_t>(sizeof(Instruction));
}

void learn_declared_type(std::string_view descriptor, SlotValue& value) {
  // This one spares each store to the array a check. Other names would have to be looked up.
  if (descriptor == "[B") value.learn_subtype_of(primitive_array_class(kByte));
}

void learn_result(const Operation& operation, const SlotValue& first, SlotValue& result) {
  switch (operation.op()) {
    case Op::kInstanceOf:
      result.cls = &operation.linked<Class>();
      result.bits = first.id;
      return;
    case Op::kNewArray:
      if (first.is_constant) result.learn_least_length(first.signed_constant());
      [[fallthrough]];
    case Op::kNew:
    case Op::kNewMultiArray: return result.learn_instance_of(operation.linked<Class>());
    case Op::kCheckCast: return result.learn_subtype_of(operation.linked<Class>());
    case Op::kGetField:
    case Op::kGetStatic:
      return learn_declared_type(from_low_address<Field>(operation.instruction.detail)->descriptor.view(),
                                 result);
    case Op::kCatch:
    case Op::kGetClass:
    case Op::kAllocateInstance: result.is_non_null = true; return;
    default: return;
  }
}

}  // namespace cortado
