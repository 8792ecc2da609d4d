#include "x86/stubs.h"

#include <bit>

#include "object/class.h"
#include "runtime/execution/engines.h"
#include "runtime/execution/preparation.h"
#include "runtime/execution/unwinding.h"
#include "x86/emitter.h"

namespace cortado {
namespace {

// Keeps the stack aligned in a stub that Java code has called.
constexpr int32_t kSaveAreaSize = sizeof(SavedRegisters) + 8;

constexpr uint32_t kCalleeSaved[] = {Gp::kIdBx, Gp::kIdBp, Gp::kIdR12, Gp::kIdR13, Gp::kIdR14, Gp::kIdR15};

std::vector<StubFrame>& stub_frames() {
  static auto* const frames = new std::vector<StubFrame>;
  return *frames;
}

void begin_stub(const Emitter& as, size_t words, std::span<const uint32_t> saved_for_cpp = {}) {
  stub_frames().push_back(
      {as.stub_address(), static_cast<uint32_t>(words * sizeof(uint64_t)), saved_for_cpp});
}

template <typename Function>
void call_function(Emitter& as, Function* function) {
  as.mov(x86::rax, reinterpret_cast<uintptr_t>(function));
  as.call(x86::rax);
}

template <typename Move>
void for_each_saved_register(Move move) {
  for (uint32_t id = 0; id < SavedRegisters::kFirstFloat; ++id) {
    if ((kValueRegisters >> id & 1) != 0) move(Inst::kIdMov, x86::gpq(id), id);
    if ((kFloatValueRegisters >> id & 1) != 0)
      move(Inst::kIdMovq, x86::xmm(id), SavedRegisters::kFirstFloat + id);
  }
}

void save_registers(Emitter& as, FrameShape shape) {
  as.sub(x86::rsp, kSaveAreaSize);
  as.set_shape(shape);
  for_each_saved_register([&](Inst::Id move, const Operand& reg, uint32_t index) {
    as.emit(move, member(x86::rsp, index * sizeof(uint64_t), 8), reg);
  });
}

void restore_registers(Emitter& as) {
  for_each_saved_register([&](Inst::Id move, const Operand& reg, uint32_t index) {
    as.emit(move, reg, member(x86::rsp, index * sizeof(uint64_t), 8));
  });
  as.add(x86::rsp, kSaveAreaSize);
}

// Publishes the calling frame, whose return address lies `depth` bytes up, and passes the thread.
void set_anchor(Emitter& as, int32_t depth, const Operand& registers) {
  as.lea(x86::rdi, x86::ptr(x86::rsp, depth + FrameLayout::kReturnAddressSize));
  as.mov(THREAD_MEMBER(anchor.sp), x86::rdi);
  as.move(THREAD_MEMBER(anchor.registers), registers);
  as.mov(x86::rdi, kThreadRegister);
  as.set_shape(FrameShape::kAnchored);
}

// For a stub with the return address on top, whose C++ never walks the stack.
void set_anchor_for_profiler(Emitter& as, const Gp& scratch) {
  if (frame_shapes == nullptr) return;
  as.lea(scratch, x86::ptr(x86::rsp, FrameLayout::kReturnAddressSize));
  as.mov(THREAD_MEMBER(anchor.sp), scratch);
  as.set_shape(FrameShape::kAnchored);
}

void take_continuation(Emitter& as) {
  as.mov(x86::rsp, x86::rdx);
  as.set_shape(FrameShape::kContinuing);
  as.jmp(x86::rax);
  as.set_shape(FrameShape::kCalled);
}

void emit_vm_calls(Emitter& as) {
  const Label common = as.newLabel();
  const Label elsewhere = as.newLabel();
  begin_stub(as, kSaveAreaSize / sizeof(uint64_t));
  as.bind(common);
  as.set_shape(FrameShape::kCalled);
  save_registers(as, called_with_pushed(kSaveAreaSize));
  set_anchor(as, kSaveAreaSize, x86::rsp);
  as.mov(x86::rsi, x86::rax);
  as.mov(x86::rax, reinterpret_cast<uintptr_t>(kVmFunctions));
  as.mov(x86::rax, x86::ptr(x86::rax, x86::rdx, 3));
  as.mov(x86::rdx, x86::rcx);
  as.call(x86::rax);
  as.test(x86::rdx, x86::rdx);
  as.jnz(elsewhere);
  restore_registers(as);
  as.ret();
  as.bind(elsewhere);
  take_continuation(as);

  for (size_t i = 0; i < kVmCallCount; ++i) {
    engines.stubs.vm_calls[i] = as.stub_address();
    as.mov(x86::edx, i);
    as.jmp(common);
  }

  // These two act as if the frame that is being returned to, or that is calling, had called the VM.
  engines.stubs.invalidated_return = as.stub_address();
  as.set_shape(FrameShape::kInvalidated);
  as.push(engines.stubs.invalidated_return);
  as.set_shape(FrameShape::kCalled);
  as.jump_stub(engines.stubs.vm_call(VmCall::kResumeInvalidated));

  engines.stubs.uncallable = as.stub_address();
  as.mov(x86::rcx, kArgumentRegisters[0]);
  as.jump_stub(engines.stubs.vm_call(VmCall::kThrowUncallable));
}

void emit_native_call(Emitter& as) {
  const Label unwinding = as.newLabel();
  begin_stub(as, 1);
  engines.stubs.call_native = as.stub_address();
  set_anchor(as, 0, Imm(0));
  as.mov(x86::esi, x86::eax);
  as.lea(x86::rdx, thread_argument(0));
  as.push(x86::rax);
  as.call(MEMBER(x86::rax, Method, native_invoker));
  as.pop(x86::rcx);
  as.cmp(THREAD_MEMBER(pending_exception), 0);
  as.jne(unwinding);
  as.ret();

  as.bind(unwinding);
  engines.stubs.unwind = as.stub_address();
  as.set_shape(FrameShape::kCalled);
  set_anchor(as, 0, Imm(0));
  as.push(x86::rax);
  call_function(as, unwind);
  take_continuation(as);
}

void emit_java_call(Emitter& as) {
  begin_stub(as, std::size(kCalleeSaved) + 3, kCalleeSaved);
  engines.stubs.call_java = as.stub_address();
  as.set_shape(FrameShape::kAnchored);
  for (const uint32_t id : kCalleeSaved) as.push(x86::gpq(id));
  as.push(x86::rax);  // For alignment.
  as.mov(kThreadRegister, x86::rdi);
  as.mov(kHeapRegister, reinterpret_cast<uintptr_t>(heap_base));
  as.push(THREAD_MEMBER(anchor.registers));
  as.push(THREAD_MEMBER(anchor.sp));
  as.mov(x86::eax, x86::esi);
  for (uint32_t i = 0; i < kArgumentRegisters.size(); ++i) as.mov(kArgumentRegisters[i], thread_argument(i));
  as.call_entry();

  engines.stubs.call_java_return = as.stub_address();
  as.set_shape(FrameShape::kEntryFrame);
  as.pop(THREAD_MEMBER(anchor.sp));
  as.set_shape(FrameShape::kAnchored);
  as.pop(THREAD_MEMBER(anchor.registers));
  as.pop(x86::rcx);
  for (size_t i = std::size(kCalleeSaved); i-- > 0;) as.pop(x86::gpq(kCalleeSaved[i]));
  as.ret();
}

void emit_first_call(Emitter& as) {
  static_assert(kArgumentRegisters.size() % 2 == 0, "the pushes must leave the stack aligned");
  begin_stub(as, 1 + kArgumentRegisters.size());
  first_call_entry = as.stub_address();
  as.set_shape(FrameShape::kCalled);
  set_anchor_for_profiler(as, x86::rcx);
  as.push(x86::rax);
  for (const Gp& reg : kArgumentRegisters) as.push(reg);
  as.mov(x86::edi, x86::eax);
  call_function(as, before_call);
  for (size_t i = kArgumentRegisters.size(); i-- > 0;) as.pop(kArgumentRegisters[i]);
  as.pop(x86::rax);
  as.jump_to_entry();
}

// Returns on a hit, and falls through with edx zero on a miss.
void emit_probing(Emitter& as) {
  const Label probe = as.newLabel();
  const Label other_key = as.newLabel();
  const Gp table = x86::rsi;
  const Mem key = x86::dword_ptr(table, x86::rdx, 0, LookupCache::kEntriesOffset);
  const FrameShape holding_table = called_with_pushed(sizeof(uint64_t));
  as.set_shape(FrameShape::kCalled);
  as.push(table);
  as.set_shape(holding_table);
  as.mov(table.r32(), LOW_MEMBER(x86::rax, Class, lookup_cache));
  as.imul(x86::edx, x86::ecx, static_cast<int32_t>(LookupCache::kHashMultiplier));
  as.shr(x86::edx, LookupCache::kHashShift);
  as.bind(probe);
  as.and_(x86::edx, x86::dword_ptr(table, LookupCache::kMaskOffset));
  // An entry never changes once it has its key, so its halves can be read apart.
  as.cmp(key, x86::ecx);
  as.short_().jne(other_key);
  as.mov(x86::edx, key.cloneAdjusted(sizeof(uint32_t)));
  as.pop(table);
  as.set_shape(FrameShape::kCalled);
  as.ret();
  as.set_shape(holding_table);
  as.bind(other_key);
  as.cmp(key, 0);
  as.lea(x86::edx, x86::ptr(x86::rdx, sizeof(uint64_t)));
  as.jne(probe);
  as.pop(table);
  as.set_shape(FrameShape::kCalled);
  as.xor_(x86::edx, x86::edx);
}

uint32_t derive_secondary(const Class& cls, const Class& other) {
  return cls.is_secondary_subtype_of(other) ? 1 : 0;
}

void emit_lookups(Emitter& as) {
  begin_stub(as, 2 + kSaveAreaSize / sizeof(uint64_t));
  engines.stubs.find_selected = as.stub_address();
  emit_probing(as);
  as.ret();

  engines.stubs.find_secondary = as.stub_address();
  emit_probing(as);
  set_anchor_for_profiler(as, x86::rdx);
  as.push(x86::rax);
  as.push(x86::rcx);
  save_registers(as, FrameShape::kAnchored);
  as.mov(x86::edi, x86::eax);
  as.mov(x86::esi, x86::ecx);
  call_function(as, derive_secondary);
  as.mov(x86::edx, x86::eax);
  restore_registers(as);
  as.pop(x86::rcx);
  as.pop(x86::rax);
  as.ret();
}

}  // namespace

std::span<const StubFrame> shared_stub_frames() { return stub_frames(); }

void generate_stubs() {
  Emitter as;
  emit_vm_calls(as);
  emit_native_call(as);
  emit_java_call(as);
  emit_first_call(as);
  emit_lookups(as);
  as.finish_stub("stubs");
}

}  // namespace cortado
