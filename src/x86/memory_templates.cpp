// Loads and stores: fields, array elements and Unsafe's accesses, with the write barrier.

#include <bit>

#include "object/class.h"
#include "object/method_area.h"
#include "runtime/loading/loading.h"
#include "x86/template_parts.h"

namespace cortado {
namespace {

// A larger constant index would not fit in a displacement.
constexpr int64_t kLargestFoldedIndex = 1 << 24;

// Operand `i` as a register or an immediate of the size that the instruction stores.
Operand stored_value(Operands& op, uint32_t i) {
  const BasicType type = op.type();
  if (is_floating_point(type)) return op.use_float(i);
  const std::optional<int64_t> known = op.constant(i);
  if (known && *known == static_cast<int32_t>(*known))
    return Imm(type == BasicType::kBoolean ? *known & 1 : *known);
  return sized(op.use(i), type);
}

// Changes rdx.
void emit_write_barrier(Emitter& as, Mem address) {
  if (address.baseId() == kHeapRegister.id()) {
    address.resetBase();
    as.lea(x86::rdx, address);
  } else {
    as.lea(x86::rdx, address);
    as.sub(x86::rdx, kHeapRegister);
  }
  as.shr(x86::rdx, CardLayout::kShift);
  as.mov(x86::byte_ptr(kHeapRegister, x86::rdx, 0, -static_cast<int32_t>(CardLayout::kTableSize)),
         CardLayout::kDirty);
}

void emit_store_load_fence(Emitter& as) {
  constexpr int32_t kUnusedStack = -64;
  as.lock().add(x86::dword_ptr(x86::rsp, kUnusedStack), 0);
}

void emit_store(Emitter& as, Operands& op, const Mem& address, const Operand& value) {
  if (is_floating_point(op.type())) {
    as.emit(op.type() == BasicType::kFloat ? Inst::kIdMovss : Inst::kIdMovsd, address, value);
  } else if (op.type() == BasicType::kBoolean && value.isReg()) {
    as.mov(x86::edx, value.as<Gp>().r32());
    as.and_(x86::edx, 1);
    as.mov(address, x86::dl);
  } else {
    as.move(address, value);
  }
  if (op.type() == BasicType::kReference && value.isReg()) emit_write_barrier(as, address);
  if (op.form().has(Form::kVolatile)) emit_store_load_fence(as);
}

Mem field_address(Emitter& as, Operands& op) {
  const bool is_static = op.form().op == Op::kGetStatic || op.form().op == Op::kPutStatic;
  if (is_static) emit_load_through(as, x86::rax, op.cache());
  return field_at(as, is_static ? Gp(x86::rax) : op.use_non_null(0), op.link(), size_in_bytes(op.type()));
}

struct Element {
  Gp array;
  Operand index;
};

Element checked_element(Emitter& as, Operands& op) {
  const std::optional<int64_t> known = op.constant(1);
  const bool is_folded = known && *known >= 0 && *known <= kLargestFoldedIndex;
  const Operand index = is_folded ? Operand(Imm(*known)) : op.use(1).r32();
  const Gp array = op.use_non_null(0);
  if (!op.needs_bounds_check()) return {array, index};
  // Compared as unsigned, a negative index is too large, so one branch checks both bounds.
  as.compare(field(array, ArrayLayout::kLength, 4), index);
  as.jbe(op.slow_path(VmCall::kThrowOutOfBounds, array, index));
  return {array, index};
}

// May use rax.
Mem address_of(Emitter& as, const Element& element, BasicType type) {
  const uint32_t size = size_in_bytes(type);
  const ByteOffset first = ArrayLayout::elements(type);
  if (element.index.isImm()) {
    return field(element.array, first, size).cloneAdjusted(element.index.as<Imm>().value() * size);
  }
  as.lea(x86::rax, field(element.array, ByteOffset{0}, 0));
  return x86::ptr(x86::rax, element.index.as<Gp>().r64(), std::countr_zero(size), static_cast<int32_t>(first),
                  size);
}

void emit_reference_store_check(Emitter& as, Operands& op, const Gp& array, const Gp& value) {
  const Class* exact = op.exact_class(0);
  if (exact != nullptr && exact->component->super == nullptr) return;
  const Label allowed = as.newLabel();
  if (!op.is_non_null(2)) {
    as.test(value, value);
    as.jz(allowed);
  }
  if (exact != nullptr) {
    emit_instance_test(as, value, *exact->component);
  } else {
    as.load_class(x86::eax, value);
    as.load_class(x86::ecx, array);
    as.mov(x86::ecx, LOW_MEMBER(x86::rcx, Class, component));
    emit_subtype_test(as);
  }
  as.jnz(op.slow_path(VmCall::kThrowArrayStore, value));
  as.bind(allowed);
}

// bastore also serves arrays of booleans, which take only the lowest bit (JVMS 6.5).
Operand byte_to_store(Emitter& as, Operands& op, const Gp& array, const Operand& value) {
  const Class* exact = op.exact_class(0);
  if (exact != nullptr && exact->component->primitive_type == BasicType::kByte) return value;
  if (value.isImm() && (value.as<Imm>().value() & 0xfe) == 0) return value;
  const Label done = as.newLabel();
  as.move(x86::ecx, value.isImm() ? value : value.as<Gp>().r32());
  as.load_class(x86::eax, array);
  as.cmp(x86::eax, low_address(&primitive_array_class(BasicType::kBoolean)));
  as.short_().jne(done);
  as.and_(x86::ecx, 1);
  as.bind(done);
  return x86::cl;
}

// Unsafe's operands are its receiver, an object or null, and an offset or an address. May use rcx.
Mem unsafe_address(Emitter& as, Operands& op) {
  const uint32_t size = size_in_bytes(op.type());
  op.use_non_null(0);
  if (op.constant(1) == 0) return x86::ptr(op.use(2), 0, size);
  const Gp object = op.use(1);
  if (op.is_non_null(1)) {
    const std::optional<int64_t> known = op.constant(2);
    if (known && *known == static_cast<int32_t>(*known))
      return field(object, static_cast<ByteOffset>(*known), size);
  }
  const Gp offset = op.use(2);
  as.lea(x86::rcx, field(object, ByteOffset{0}, 0));
  if (!op.is_non_null(1)) {
    as.test(object, object);
    as.cmovz(x86::rcx, object);
  }
  return x86::ptr(x86::rcx, offset, 0, 0, size);
}

// Makes a bus error in the code emitted during its life throw. Like a slow path, it follows the inputs.
class FaultGuard {
 public:
  FaultGuard(Emitter& as, Operands& op) : as_(as), start_(as.offset()) {
    const bool is_in_heap = op.is_non_null(1) || op.type() == BasicType::kReference;
    if (!is_in_heap) landing_ = op.slow_path(VmCall::kThrowMemoryFault);
  }
  ~FaultGuard() {
    if (landing_.isValid()) as_.add_fault_site(start_, landing_);
  }
  FaultGuard(const FaultGuard&) = delete;
  FaultGuard& operator=(const FaultGuard&) = delete;

 private:
  Emitter& as_;
  size_t start_;
  Label landing_;
};

}  // namespace

void emit_load(Emitter& as, Operands& op, const Mem& address) {
  switch (op.type()) {
    case BasicType::kFloat: as.movss(op.define_float(), address); break;
    case BasicType::kDouble: as.movsd(op.define_float(), address); break;
    case BasicType::kBoolean:
    case BasicType::kChar: as.movzx(op.define().r32(), address); break;
    case BasicType::kByte:
    case BasicType::kShort: as.movsx(op.define().r32(), address); break;
    default: as.mov(sized(op.define(), op.type()), address);
  }
}

void emit_load_through(Emitter& as, const Gp& to, const Operand& address) {
  if (address.isImm()) {
    as.mov(to.r32(), x86::dword_ptr_abs(address.as<Imm>().valueAs<uint32_t>()));
  } else {
    as.move(to.r32(), address);
    as.mov(to.r32(), x86::dword_ptr(to.r64()));
  }
}

Mem field_at(Emitter& as, const Gp& reference, const Operand& offset, uint32_t size) {
  if (offset.isImm()) return field(reference, static_cast<ByteOffset>(offset.as<Imm>().value()), size);
  as.move(x86::ecx, offset);
  as.add(x86::rcx, kHeapRegister);
  return x86::ptr(x86::rcx, reference.r64(), kRefShift, 0, size);
}

void emit_load_root(Emitter& as, Operands& op) { emit_load_through(as, op.define(), op.link()); }

void emit_get_field(Emitter& as, Operands& op) { emit_load(as, op, field_address(as, op)); }

void emit_put_field(Emitter& as, Operands& op) {
  const Operand value = stored_value(op, op.form().op == Op::kPutStatic ? 0 : 1);
  emit_store(as, op, field_address(as, op), value);
}

void emit_array_length(Emitter& as, Operands& op) {
  emit_load(as, op, field(op.use_non_null(0), ArrayLayout::kLength, 4));
}

void emit_array_load(Emitter& as, Operands& op) {
  emit_load(as, op, address_of(as, checked_element(as, op), op.type()));
}

void emit_array_store(Emitter& as, Operands& op) {
  Operand value = stored_value(op, 2);
  const Element element = checked_element(as, op);
  if (op.type() == BasicType::kReference && value.isReg()) {
    emit_reference_store_check(as, op, element.array, value.as<Gp>());
  }
  if (op.type() == BasicType::kByte) value = byte_to_store(as, op, element.array, value);
  emit_store(as, op, address_of(as, element, op.type()), value);
}

void emit_fence(Emitter& as, Operands& op) {
  op.use_non_null(0);
  if (op.form().has(Form::kVolatile)) emit_store_load_fence(as);
}

void emit_unsafe_get(Emitter& as, Operands& op) {
  const Mem address = unsafe_address(as, op);
  const FaultGuard guard(as, op);
  if (op.type() != BasicType::kBoolean) return emit_load(as, op, address);
  as.cmp(address, 0);
  as.setne(x86::al);
  as.movzx(op.define().r32(), x86::al);
}

void emit_unsafe_put(Emitter& as, Operands& op) {
  const Operand value = stored_value(op, 3);
  const Mem address = unsafe_address(as, op);
  const FaultGuard guard(as, op);
  emit_store(as, op, address, value);
}

void emit_unsafe_atomic(Emitter& as, Operands& op) {
  const Op kind = op.form().op;
  const Gp first = sized(op.use(3), op.type());
  const Gp replacement = kind == Op::kUnsafeGetAndAdd ? Gp() : sized(op.use(4), op.type());
  const Gp found = sized(x86::rax, op.type());
  const Mem address = unsafe_address(as, op);
  const FaultGuard guard(as, op);
  as.mov(found, first);
  if (kind == Op::kUnsafeGetAndAdd) {
    as.lock().xadd(address, found);
  } else {
    as.lock().cmpxchg(address, replacement);
  }
  if (kind == Op::kUnsafeCompareAndSet) {
    as.sete(x86::al);
    as.movzx(x86::eax, x86::al);
  }
  if (op.type() == BasicType::kReference) emit_write_barrier(as, address);
  as.mov(sized(op.define(), op.type()), found);
}

}  // namespace cortado
