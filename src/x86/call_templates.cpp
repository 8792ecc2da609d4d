// Finding the method that a call runs. Passing the arguments is up to the tier.

#include "object/class.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "x86/template_parts.h"
#include "x86/templates.h"

namespace cortado {
namespace {

void check_receiver(Operands& op) {
  if (op.form().has(Form::kReceiver) && !op.is_non_null(0)) op.use_non_null(0);
}

// Runs the method in eax.
void emit_known_call(Emitter& as, Operands& op) {
  if (!op.form().has(Form::kAccessor)) return op.call_method();
  emit_load(as, op,
            field_at(as, op.use(0), MEMBER(x86::rax, Method, accessor_offset), size_in_bytes(op.type())));
}

void emit_vtable_call(Emitter& as, Operands& op, const Gp& receiver, const Operand& index) {
  as.load_class(x86::eax, receiver);
  if (index.isImm()) {
    as.mov(x86::eax, member(x86::rax, sizeof(Class) + index.as<Imm>().value() * sizeof(Method*), 4));
  } else {
    as.move(x86::ecx, index);
    as.mov(x86::eax, x86::dword_ptr(x86::rax, x86::rcx, 3, sizeof(Class)));
  }
  op.call_method();
}

// Leaves the method in eax.
void emit_selection(Emitter& as, Operands& op, const Gp& receiver, const Operand& selector) {
  const Label found = as.newLabel();
  const Label selected = as.newLabel();
  const Label first_time = op.slow_path(VmCall::kSelectInterface, x86::eax, x86::ecx, selected);
  as.load_class(x86::eax, receiver);
  emit_lookup(as, selector, as.cold([=, &as] {
    as.move(x86::ecx, selector);
    as.call_stub(engines.stubs.find_selected);
    as.test(x86::edx, x86::edx);
    as.jnz(found);
    as.jmp(first_time);
  }));
  as.bind(found);
  as.mov(x86::eax, x86::edx);
  as.bind(selected);
}

void emit_selector_call(Emitter& as, Operands& op, const Gp& receiver, const Operand& selector) {
  emit_selection(as, op, receiver, selector);
  op.call_method();
}

}  // namespace

void emit_load_pointer(Emitter& as, Operands& op, const Gp& to) {
  if (op.detail().isImm()) {
    as.mov(to, op.detail().as<Imm>().valueAs<uint32_t>() | op.cache().as<Imm>().valueAs<uint64_t>() << 32);
  } else {
    as.mov(to, op.detail().as<Mem>().cloneResized(8));
  }
}

void emit_call_direct(Emitter& as, Operands& op) {
  check_receiver(op);
  if (op.form().op == Op::kCallWithAppendix) emit_load_through(as, x86::edx, op.detail());
  as.move(x86::eax, op.link());
  emit_known_call(as, op);
}

void emit_call_leaf(Emitter& as, Operands& op) {
  check_receiver(op);
  op.store_arguments();
  op.prepare_leaf_call();
  as.lea(x86::rdi, thread_argument(0));
  emit_load_pointer(as, op, x86::rax);
  if (frame_shapes != nullptr) as.mov(THREAD_MEMBER(anchor.sp), x86::rsp);
  as.call(x86::rax);
  as.set_shape(FrameShape::kAfterLeaf);
  as.test(x86::edx, x86::edx);
  as.set_shape(FrameShape::kFramed);
  as.jz(op.relink());
  if (is_floating_point(op.type())) {
    as.movq(op.define_float(), x86::rax);
  } else if (op.type() != BasicType::kVoid) {
    as.mov(op.define(), x86::rax);
  }
}

void emit_call_native(Emitter& as, Operands& op) {
  check_receiver(op);
  op.store_arguments();
  as.move(x86::eax, op.link());
  op.call_native();
}

void emit_call_virtual(Emitter& as, Operands& op) {
  const Gp receiver = op.use_non_null(0);
  if (op.link().isImm()) {
    const Method* resolved = from_low_address<Method>(op.link().as<Imm>().valueAs<uint32_t>());
    return emit_vtable_call(as, op, receiver, Imm(resolved->vtable_index));
  }
  as.move(x86::ecx, op.link());
  emit_vtable_call(as, op, receiver, MEMBER(x86::rcx, Method, vtable_index));
}

void emit_call_interface(Emitter& as, Operands& op) {
  emit_selector_call(as, op, op.use_non_null(0), op.link());
}

void emit_receiver_guard(Emitter& as, Operands& op) {
  as.load_class(x86::eax, op.use_non_null(0));
  as.compare(x86::eax, op.detail());
  as.jne(op.relink());
}

void emit_selection_guard(Emitter& as, Operands& op, const Method& expected) {
  emit_selection(as, op, op.use_non_null(0), op.link());
  as.cmp(x86::eax, low_address(&expected));
  as.jne(op.relink());
}

void emit_cached_call(Emitter& as, Operands& op) {
  emit_receiver_guard(as, op);
  as.move(x86::eax, op.cache());
  emit_known_call(as, op);
}

void emit_invoke_basic(Emitter& as, Operands& op) {
  const Gp handle = op.use_non_null(0);
  as.mov(x86::eax, field_at(as, handle, op.detail(), 4));
  as.mov(x86::eax, field_at(as, x86::rax, op.cache(), 4));
  as.mov(x86::eax, field(x86::rax, MemberNameLayout::kTarget, 4));
  op.call_method();
}

// The MemberName is the last input. The callee ignores it as an argument.
void emit_link_to(Emitter& as, Operands& op) {
  const Gp member_name = op.use(op.form().input_count - 1);
  if (op.form().op == Op::kLinkToDirect) {
    check_receiver(op);
    as.mov(x86::eax, field(member_name, MemberNameLayout::kTarget, 4));
    return op.call_method();
  }
  const auto dispatch = op.form().op == Op::kLinkToVirtual ? emit_vtable_call : emit_selector_call;
  dispatch(as, op, op.use_non_null(0), field(member_name, MemberNameLayout::kIndex, 4));
}

}  // namespace cortado
