// Allocation, headers, locks and exceptions.

#include <bit>

#include "object/class.h"
#include "runtime/execution/probed_methods.h"
#include "x86/template_parts.h"

namespace cortado {
namespace {

// Takes the memory from rax, the buffer's top, up to rcx. It is zero already, so only the class is written.
void emit_bump(Emitter& as, Operands& op, const Label& slow) {
  if (method_counter != nullptr) as.jmp(slow);  // It counts allocations in C++.
  as.cmp(x86::rcx, THREAD_MEMBER(tlab.end));
  as.ja(slow);
  as.mov(THREAD_MEMBER(tlab.top), x86::rcx);
  Operand cls = op.link();
  if (cls.isMem()) {
    as.move(x86::ecx, cls);
    cls = x86::ecx;
  }
  as.move(x86::dword_ptr(x86::rax, static_cast<int32_t>(Header::kClassWord)), cls);
}

void emit_new_reference(Emitter& as, Operands& op, const Label& done) {
  as.sub(x86::rax, kHeapRegister);
  as.shr(x86::rax, kRefShift);
  as.bind(done);
  as.mov(op.define().r32(), x86::eax);
}

// For an instruction that always needs the VM.
void emit_vm_result(Emitter& as, Operands& op, VmCall call, const Operand& first,
                    const Operand& second = {}) {
  const Label done = as.newLabel();
  as.jmp(op.slow_path(call, first, second, done));
  as.bind(done);
  as.mov(op.define().r32(), x86::eax);
}

Mem lock_entry(const Gp& index, int32_t adjustment, uint32_t size) {
  return x86::ptr(kThreadRegister, index, std::countr_zero(sizeof(LockStack::Entry)),
                  static_cast<int32_t>(offsetof(ThreadContext, locks.entries)) + adjustment, size);
}

constexpr int32_t kIsRecursive = offsetof(LockStack::Entry, is_recursive);
constexpr int32_t kPreviousEntry = -static_cast<int32_t>(sizeof(LockStack::Entry));

}  // namespace

void emit_new(Emitter& as, Operands& op) {
  const Label done = as.newLabel();
  as.mov(x86::rax, THREAD_MEMBER(tlab.top));
  if (op.detail().isImm()) {
    as.lea(x86::rcx, x86::ptr(x86::rax, op.detail().as<Imm>().valueAs<int32_t>()));
  } else {
    as.move(x86::ecx, op.detail());
    as.add(x86::rcx, x86::rax);
  }
  emit_bump(as, op, op.slow_path(VmCall::kNewInstance, op.link(), {}, done));
  emit_new_reference(as, op, done);
}

void emit_new_array(Emitter& as, Operands& op) {
  const Gp length = op.use(0);
  const Label done = as.newLabel();
  const int32_t rounded_header =
      static_cast<int32_t>(ArrayLayout::elements(op.type())) + kObjectAlignment - 1;
  // A negative length reads as one too large for any buffer.
  as.mov(x86::rax, THREAD_MEMBER(tlab.top));
  as.lea(x86::rcx, x86::ptr(x86::rax, length, std::countr_zero(size_in_bytes(op.type())), rounded_header));
  as.and_(x86::rcx, -static_cast<int32_t>(kObjectAlignment));
  emit_bump(as, op, op.slow_path(VmCall::kNewArray, op.link(), length, done));
  as.mov(x86::dword_ptr(x86::rax, static_cast<int32_t>(ArrayLayout::kLength)), length.r32());
  emit_new_reference(as, op, done);
}

void emit_new_multi_array(Emitter& as, Operands& op) {
  op.store_arguments();
  emit_vm_result(as, op, VmCall::kNewMultiArray, op.link(), Imm(op.form().input_count));
}

void emit_allocate_instance(Emitter& as, Operands& op) {
  op.use_non_null(0);
  emit_vm_result(as, op, VmCall::kNewMirrored, op.use_non_null(1));
}

void emit_init_object(Emitter& as, Operands& op) {
  if (op.exact_class(0) != nullptr && !op.exact_class(0)->has_finalizer) return;
  const Gp object = op.use(0);
  const Label done = as.newLabel();
  as.load_class(x86::eax, object);
  as.cmp(MEMBER(x86::rax, Class, has_finalizer), 0);
  as.jne(op.slow_path(VmCall::kRegisterFinalizer, object, {}, done));
  as.bind(done);
}

void emit_get_class(Emitter& as, Operands& op) {
  as.load_class(x86::eax, op.use_non_null(0));
  emit_load_through(as, op.define(), LOW_MEMBER(x86::rax, Class, mirror_cell));
}

void emit_identity_hash(Emitter& as, Operands& op) {
  const bool is_receiver = op.form().has(Form::kReceiver);
  const Gp object = is_receiver ? op.use_non_null(0) : op.use(0);
  const Label done = as.newLabel();
  if (!is_receiver) {
    as.mov(x86::eax, object.r32());
    as.test(x86::eax, x86::eax);
    as.short_().jz(done);
  }
  as.mov(x86::rax, field(object, ByteOffset{0}, Header::kSize));
  as.shr(x86::rax, Header::kHashShift);
  as.and_(x86::eax, Header::kHashMask);
  as.jz(op.slow_path(VmCall::kIdentityHash, object, {}, done));
  as.bind(done);
  as.mov(op.define().r32(), x86::eax);
}

// LockStack says what the fast paths of these two may do.
void emit_monitor_enter(Emitter& as, Operands& op) {
  const Gp object = op.use_non_null(0);
  const Mem header = field(object, ByteOffset{0}, 4);
  const Label pushed = as.newLabel();
  const Label done = as.newLabel();
  const Label slow = op.slow_path(VmCall::kMonitorEnter, object, {}, done);
  as.mov(x86::ecx, THREAD_MEMBER(locks.size));
  as.cmp(x86::ecx, LockStack::kCapacity);
  as.jae(slow);
  as.mov(x86::eax, header);
  as.test(x86::al, Header::kLockMask);
  as.jnz(as.cold([=, &as] {
    const Label search = as.newLabel();
    as.mov(x86::edx, x86::ecx);
    as.bind(search);
    as.sub(x86::edx, 1);
    as.jb(slow);
    as.cmp(lock_entry(x86::rdx, 0, 4), object.r32());
    as.jne(search);
    as.mov(lock_entry(x86::rcx, 0, 4), object.r32());
    as.mov(lock_entry(x86::rcx, kIsRecursive, 4), 1);
    as.jmp(pushed);
  }));
  as.lea(x86::edx, x86::ptr(x86::rax, Header::kThinLocked));
  as.lock().cmpxchg(header, x86::edx);
  as.jne(slow);
  as.mov(lock_entry(x86::rcx, 0, sizeof(LockStack::Entry)), object);
  as.bind(pushed);
  as.add(x86::ecx, 1);
  as.mov(THREAD_MEMBER(locks.size), x86::ecx);
  as.bind(done);
}

void emit_monitor_exit(Emitter& as, Operands& op) {
  const Gp object = op.use_non_null(0);
  const Mem header = field(object, ByteOffset{0}, 4);
  const Label pop = as.newLabel();
  const Label done = as.newLabel();
  const Label slow = op.slow_path(VmCall::kMonitorExit, object, {}, done);
  as.mov(x86::ecx, THREAD_MEMBER(locks.size));
  as.cmp(lock_entry(x86::rcx, kPreviousEntry, 4), object.r32());
  as.jne(slow);
  as.cmp(lock_entry(x86::rcx, kPreviousEntry + kIsRecursive, 4), 0);
  as.short_().jne(pop);
  as.mov(x86::eax, header);
  as.lea(x86::edx, x86::ptr(x86::rax, -static_cast<int32_t>(Header::kThinLocked)));
  as.test(x86::dl, Header::kLockMask);
  as.jnz(slow);
  as.lock().cmpxchg(header, x86::edx);
  as.jne(slow);
  as.bind(pop);
  as.sub(x86::ecx, 1);
  as.mov(THREAD_MEMBER(locks.size), x86::ecx);
  as.bind(done);
}

void emit_current_thread(Emitter& as, Operands& op) { as.mov(op.define().r32(), THREAD_MEMBER(java_thread)); }

void emit_throw(Emitter& as, Operands& op) { as.jmp(op.slow_path(VmCall::kThrow, op.use_non_null(0))); }

void emit_catch(Emitter& as, Operands& op) {
  as.mov(op.define().r32(), THREAD_MEMBER(pending_exception));
  as.mov(THREAD_MEMBER(pending_exception), 0);
}

}  // namespace cortado
