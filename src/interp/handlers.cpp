#include "interp/handlers.h"

#include <algorithm>

#include "interp/pair_counts.h"
#include "object/method.h"
#include "runtime/execution/engines.h"
#include "support/flags.h"
#include "x86/templates.h"

namespace cortado {
namespace {

constexpr Gp kPc = x86::rbx;
constexpr Gp kResult = x86::r12;
constexpr Xmm kFloatResult = x86::xmm6;
constexpr Gp kEarlierResult = x86::rbp;
constexpr Xmm kForwardedFloat = x86::xmm7;
// Holds an operand whose number is too high for an argument register.
constexpr Gp kLateOperand = x86::r13;

Mem frame_header(int32_t offset) { return x86::dword_ptr(x86::rsp, offset); }

void emit_dispatch(Emitter& as) {
  as.mov(x86::eax, MEMBER(kPc, Instruction, handler));
  as.jmp(x86::rax);
}

void emit_next(Emitter& as) {
  as.mov(x86::eax, MEMBER(kPc, Instruction, handler).cloneAdjusted(sizeof(Instruction)));
  as.add(kPc.r32(), sizeof(Instruction));
  as.jmp(x86::rax);
}

void save_pc(Emitter& as) { as.mov(frame_header(FrameLayout::kSavedInstruction), kPc.r32()); }

void restore_pc(Emitter& as) {
  as.set_shape(FrameShape::kSaved);
  as.mov(kPc.r32(), frame_header(FrameLayout::kSavedInstruction));
  as.set_shape(FrameShape::kFramed);
}

Mem indexed_slot(const Gp& index, uint32_t size) {
  return x86::ptr(x86::rsp, index.r64(), 3, FrameLayout::kSlots, size);
}

// Whole slots are written, so that a later load of any size gets its data from this one store.
void store_result(Emitter& as, const x86::Reg& value) {
  as.movzx(x86::ecx, MEMBER(kPc, Instruction, result));
  as.emit(value.isXmm() ? Inst::kIdMovq : Inst::kIdMov, indexed_slot(x86::rcx, 8), value);
}

void emit_after_call(Emitter& as, bool has_result) {
  restore_pc(as);
  if (has_result) store_result(as, x86::rax);
  emit_next(as);
}

Label call_and_dispatch(Emitter& as, VmCall call) {
  return as.cold([call, &as] {
    save_pc(as);
    as.call_vm(call);
    emit_dispatch(as);
  });
}

// Operands that are read from the instruction at run time. Operand n is loaded into the register of
// argument n, where a call wants it anyway.
class StreamOperands final : public Operands {
 public:
  StreamOperands(Emitter& as, Form form) : as_(as), form_(form) {}

  // The inputs with a bit in `inputs` are in this register, which an earlier instruction has left.
  void receive(const x86::Reg& value, uint32_t inputs) {
    if (inputs == 0) return;
    if (value.isXmm()) {
      as_.movaps(kForwardedFloat, value.as<Xmm>());
      float_forwarded_ = inputs;
      return;
    }
    for (uint32_t i = 0; i < kArgumentRegisters.size(); ++i) {
      if ((inputs >> i & 1) != 0 && value.id() != register_of(i).id())
        as_.mov(register_of(i), value.as<Gp>());
    }
    loaded_ |= inputs;
  }

  bool has_ended() const { return has_ended_; }
  // None if the instruction has no result.
  const Operand& result() const { return result_; }

  Form form() const override { return form_; }

  Gp use(uint32_t i) override {
    const Gp reg = register_of(i);
    if (!is_loaded(i)) as_.mov(reg, location(i, reg, 8));
    if (i < kArgumentRegisters.size()) loaded_ |= 1U << i;
    return reg;
  }

  Gp use_non_null(uint32_t i) override {
    const Gp reg = use(i);
    as_.test(reg.r32(), reg.r32());
    as_.jz(slow_path(VmCall::kThrowNullPointer, {}, {}, {}));
    return reg;
  }

  Xmm use_float(uint32_t i) override {
    if (is_float_forwarded(i)) {
      as_.movaps(x86::xmm(i), kForwardedFloat);
    } else if (is_loaded(i)) {
      as_.movq(x86::xmm(i), register_of(i));
    } else {
      as_.movq(x86::xmm(i), location(i, register_of(i), 8));
    }
    return x86::xmm(i);
  }

  Operand use_any(uint32_t i, BasicType type) override {
    if (is_floating_point(type) && (is_loaded(i) || is_float_forwarded(i))) return use_float(i);
    if (is_loaded(i)) return sized(register_of(i), type);
    return location(i, register_of(i), size_in_bytes(type));
  }

  Gp define() override { return define_as(kResult); }
  Xmm define_float() override { return define_as(kFloatResult); }
  Gp define_from(uint32_t i) override { return define_as(use(i)); }
  Xmm define_float_from(uint32_t i) override { return define_as(use_float(i)); }

  Label slow_path(VmCall call, const Operand& first, const Operand& second, const Label& resume) override {
    return as_.cold([=, &as = as_] {
      save_pc(as);
      as.call_vm(call, first, second);
      if (outcome_of(call) != Outcome::kThrows) as.jmp(resume);
    });
  }

  Label relink() override {
    return as_.cold([&as = as_] {
      save_pc(as);
      as.call_vm(VmCall::kLink);
      as.jmp(x86::rax);
    });
  }

  void call_method() override {
    // Selecting the method may have collected, which updates only the slots.
    if (form_.op == Op::kCallInterface || form_.op == Op::kLinkToInterface) loaded_ = 0;
    for (uint32_t i = 0; i < form_.input_count; ++i) {
      if (i < kArgumentRegisters.size()) {
        use(i);
      } else {
        store_argument(i);
      }
    }
    if (form_.op == Op::kCallWithAppendix) {
      const uint32_t i = form_.input_count;
      as_.move(i < kArgumentRegisters.size() ? Operand(kArgumentRegisters[i]) : thread_argument(i), x86::rdx);
    }
    save_pc(as_);
    as_.call_entry();
    finish_call();
  }

  void store_arguments() override {
    for (uint32_t i = 0; i < form_.input_count; ++i) store_argument(i);
  }

  // Only rbx must survive, and C++ preserves it. Only the profiler looks at the frame meanwhile.
  void prepare_leaf_call() override {
    if (frame_shapes != nullptr) save_pc(as_);
  }

  void call_native() override {
    save_pc(as_);
    as_.call_stub(engines.stubs.call_native);
    finish_call();
  }

  void branch(CondCode taken) override {
    const Label not_taken = as_.newLabel();
    as_.short_().j(x86::negateCond(taken), not_taken);
    jump();
    as_.bind(not_taken);
    has_ended_ = false;
  }

  void jump() override {
    as_.add(kPc.r32(), MEMBER(kPc, Instruction, link));
    if (form_.has(Form::kBackward)) {
      if (engines.tiering != nullptr) {
        as_.mov(x86::eax, frame_header(FrameLayout::kMethod));
        as_.sub(MEMBER(x86::rax, Method, budget), 1);
        as_.js(call_and_dispatch(as_, VmCall::kHotLoop));
      }
      as_.cmp(x86::rsp, THREAD_MEMBER(poll_limit));
      as_.jb(call_and_dispatch(as_, VmCall::kPoll));
    }
    emit_dispatch(as_);
    has_ended_ = true;
  }

  void jump_by_key() override {
    // Both leave in rax the number of the entry, which is the count for the default.
    const Gp key = use(0).r32();
    as_.mov(x86::edx, MEMBER(kPc, Instruction, link));
    as_.add(x86::edx, kPc.r32());
    if (form_.op == Op::kTableSwitch) {
      // The next instruction's operands wait for this, and a predicted jump delays them less than a cmov.
      const Label found = as_.newLabel();
      as_.mov(x86::eax, key);
      as_.sub(x86::eax, MEMBER(kPc, Instruction, cache));
      as_.cmp(x86::eax, MEMBER(kPc, Instruction, detail));
      as_.jae(as_.cold([&as = as_, found] {
        as.mov(x86::eax, MEMBER(kPc, Instruction, detail));
        as.jmp(found);
      }));
      as_.bind(found);
    } else {
      emit_binary_search(key);
    }
    as_.add(kPc.r32(), x86::dword_ptr(x86::rdx, x86::rax, 3, offsetof(SwitchEntry, distance)));
    emit_dispatch(as_);
    has_ended_ = true;
  }

  void leave() override {
    as_.mov(x86::ecx, MEMBER(kPc, Instruction, link));
    as_.add(x86::rsp, x86::rcx);
    as_.return_with_shape(FrameShape::kCalled);
    has_ended_ = true;
  }

 private:
  Operand word(size_t offset) const override { return member(kPc, offset, 4); }

  static Gp register_of(uint32_t i) {
    return i < kArgumentRegisters.size() ? kArgumentRegisters[i] : kLateOperand;
  }
  bool is_loaded(uint32_t i) const { return i < kArgumentRegisters.size() && (loaded_ >> i & 1) != 0; }

  bool is_float_forwarded(uint32_t i) const {
    return i < Instruction::kInlineInputs && (float_forwarded_ >> i & 1) != 0;
  }

  template <typename Register>
  Register define_as(const Register& reg) {
    result_ = reg;
    return reg;
  }

  // Uses `index` to hold the slot's number.
  Mem location(uint32_t i, const Gp& index, uint32_t size) {
    if (i == form_.input_count) return member(kPc, offsetof(Instruction, detail), size);
    const size_t inputs = offsetof(Instruction, inputs);
    if (form_.input_count <= Instruction::kInlineInputs) {
      as_.movzx(index.r32(), member(kPc, inputs + i * sizeof(Slot), sizeof(Slot)));
    } else {
      as_.mov(index.r32(), member(kPc, inputs + sizeof(Slot), 4));
      as_.movzx(index.r32(), x86::word_ptr(kPc, index, 0, static_cast<int32_t>(i * sizeof(ListedInput))));
    }
    return indexed_slot(index, size);
  }

  void store_argument(uint32_t i) {
    if (!is_loaded(i)) as_.mov(x86::rcx, location(i, x86::rcx, 8));
    as_.mov(thread_argument(i), is_loaded(i) ? register_of(i) : Gp(x86::rcx));
  }

  void finish_call() {
    restore_pc(as_);
    if (form_.type != BasicType::kVoid) result_ = x86::rax;
  }

  void emit_binary_search(const Gp& key) {
    const Gp low = x86::ecx;
    const Gp high = kResult.r32();
    const Label search = as_.newLabel();
    const Label missing = as_.newLabel();
    const Label found = as_.newLabel();
    as_.xor_(low, low);
    as_.mov(high, MEMBER(kPc, Instruction, detail));
    as_.bind(search);
    as_.cmp(low, high);
    as_.short_().jae(missing);
    as_.lea(x86::eax, x86::ptr(low.r64(), high.r64()));
    as_.shr(x86::eax, 1);
    as_.cmp(key, x86::dword_ptr(x86::rdx, x86::rax, 3, offsetof(SwitchEntry, key)));
    as_.short_().je(found);
    as_.cmovl(high, x86::eax);
    as_.jl(search);
    as_.lea(low, x86::ptr(x86::rax, 1));
    as_.jmp(search);
    as_.bind(missing);
    as_.mov(x86::eax, MEMBER(kPc, Instruction, detail));
    as_.bind(found);
  }

  Emitter& as_;
  Form form_;
  uint32_t loaded_ = 0;
  uint32_t float_forwarded_ = 0;
  Operand result_;
  bool has_ended_ = false;
};

// The new stack pointer is in rdx.
void emit_frame(Emitter& as, uint32_t argument_count) {
  as.mov(x86::rsp, x86::rdx);
  as.set_shape(FrameShape::kBuilding);
  as.mov(kPc.r32(), MEMBER(x86::rax, Method, first_instruction));
  as.mov(frame_header(FrameLayout::kMethod), x86::eax);
  as.set_shape(FrameShape::kFramed);
  for (uint32_t i = 0; i < argument_count; ++i) {
    if (i >= kArgumentRegisters.size()) as.mov(x86::rcx, thread_argument(i));
    as.mov(frame_slot(i), i < kArgumentRegisters.size() ? kArgumentRegisters[i] : Gp(x86::rcx));
  }
}

}  // namespace

void emit_handler(Emitter& as, const Run& run) {
  as.set_shape(FrameShape::kFramed);
  Operand result;
  for (uint32_t i = 0; i < run.length; ++i) {
    StreamOperands operands(as, run.forms[i]);
    if (i > 0) as.add(kPc.r32(), sizeof(Instruction));
    static_assert(Run::kLongest == 3, "one register keeps an earlier result");
    if (i + 1 < run.length && run.forwarded_past[i + 1] != 0) as.mov(kEarlierResult, result.as<Gp>());
    if (result.isReg()) operands.receive(result.as<x86::Reg>(), run.forwarded[i]);
    operands.receive(kEarlierResult, run.forwarded_past[i]);
    emit_template(as, operands);
    if (operands.has_ended()) return;
    result = operands.result();
    if (result.isReg()) store_result(as, result.as<x86::Reg>());
  }
  if (flags().CountInstructionPairs) {
    as.lea(x86::edx, x86::ptr(kPc, sizeof(Instruction)));
    emit_pair_count(as, run.forms[0].op, x86::rdx);
  }
  emit_next(as);
}

void emit_method_entry(Emitter& as, uint32_t argument_count) {
  as.set_shape(FrameShape::kEntering);
  if (engines.tiering != nullptr) {
    as.sub(MEMBER(x86::rax, Method, budget), 1);
    as.js(as.cold([&as] { as.jump_stub(first_call_entry); }));
  }
  as.mov(x86::ecx, MEMBER(x86::rax, Method, frame_size));
  as.mov(x86::rdx, x86::rsp);
  as.sub(x86::rdx, x86::rcx);
  as.cmp(x86::rdx, THREAD_MEMBER(poll_limit));
  as.jb(as.cold([argument_count, &as] {
    as.cmp(x86::rdx, THREAD_MEMBER(stack_limit));
    as.jb(as.cold([&as] { as.jump_stub(engines.stubs.vm_call(VmCall::kThrowStackOverflow)); }));
    emit_frame(as, argument_count);
    as.jmp(call_and_dispatch(as, VmCall::kPoll));
  }));
  emit_frame(as, argument_count);
  emit_dispatch(as);
}

void emit_continuations(Emitter& as) {
  engines.stubs.interpret = as.stub_address();
  restore_pc(as);
  emit_dispatch(as);
  engines.stubs.after_call = as.stub_address();
  emit_after_call(as, true);
  engines.stubs.after_void_call = as.stub_address();
  emit_after_call(as, false);
}

}  // namespace cortado
