#include "probes/profiler/stack_sample.h"

#include <utility>

#include "code/compiled_method.h"
#include "code/frame_shapes.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "runtime/threads/thread.h"
#include "slotcode/slot_code.h"

namespace cortado {
namespace {

using Kind = Step::Kind;

template <typename T>
bool lies_in(std::span<const std::byte> range, const T* object) {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(object) - reinterpret_cast<uintptr_t>(range.data());
  return offset % alignof(T) == 0 && offset < range.size() && range.size() - offset >= sizeof(T);
}

// Null unless this is the address of a method that has slot code.
const Method* prepared_method_at(uint32_t address) {
  const std::span<const std::byte> metaspace = metaspace_range();
  const Method* method = from_low_address<Method>(address);
  if (!lies_in(metaspace, method)) return nullptr;
  const SlotCode* code = method->slot_code.load(std::memory_order_acquire);
  const bool is_prepared = lies_in(metaspace, code) && lies_in(metaspace, code->instructions.data()) &&
                           low_address(code->instructions.data()) == method->first_instruction;
  return is_prepared ? method : nullptr;
}

const SlotCode& code_of(const Method& method) { return *method.slot_code.load(std::memory_order_relaxed); }

std::optional<uint32_t> index_of(const Method& method, uint32_t instruction) {
  const uint32_t index = (instruction - method.first_instruction) / sizeof(Instruction);
  return index < code_of(method).size() ? std::optional(index) : std::nullopt;
}

}  // namespace

class StackSample::Walk {
 public:
  Walk(StackSample& sample, const Thread* thread, uintptr_t sp, uint32_t most_frames)
      : sample_(sample), thread_(thread), most_frames_(most_frames) {
    sample.size_ = 1;
    sample.instruction_.reset();
    const auto* top = reinterpret_cast<const std::byte*>(sp);
    if (thread != nullptr && lies_in(thread->stack, top))
      stack_ = {top, thread->stack.data() + thread->stack.size()};
  }

  Activity from_machine_code(const InterruptedRegisters& registers) {
    uintptr_t pc = registers.pc;
    if (frame_shapes->at(pc) == FrameShape::kContinuing) pc = registers.rax;
    const FrameShape shape = frame_shapes->at(pc);
    if (shape == FrameShape::kAnchored) return from_cpp();
    const bool is_compiled = !code_cache->is_stub(static_cast<CodeAddress>(pc));
    if (thread_ != nullptr && shape != FrameShape::kNone) {
      from_top_frame(shape, static_cast<CodeAddress>(pc), registers);
    } else {
      give_up();
    }
    // A stub belongs to the tier that called it.
    const bool runs_compiled_frame = sample_.instruction_ && sample_.instruction_->kind == Kind::kMachineCode;
    const bool is_interpreter_return = shape == FrameShape::kCalled && pc >= first_interpreter_address();
    return is_compiled || (runs_compiled_frame && !is_interpreter_return) ? Activity::kCompiledCode
                                                                          : Activity::kInterpreter;
  }

  Activity from_cpp() {
    if (thread_ == nullptr) return vm_activity;
    const FrameAnchor anchor = thread_->anchor;
    from_anchor(anchor);
    if (calls_leaf(anchor)) return Activity::kNative;
    sample_.instruction_.reset();
    if (vm_activity != Activity::kRuntime) return vm_activity;
    const bool is_in_vm = thread_->is_running.load() != 0 || anchor.registers != nullptr;
    return is_in_vm ? Activity::kRuntime : Activity::kNative;
  }

 private:
  static CodeAddress first_interpreter_address() { return engines.stubs.interpret; }

  void from_top_frame(FrameShape shape, CodeAddress pc, const InterruptedRegisters& registers) {
    const auto* sp = reinterpret_cast<const std::byte*>(registers.sp);
    const auto eax = static_cast<uint32_t>(registers.rax);
    const auto ebx = static_cast<uint32_t>(registers.rbx);
    const bool is_compiled = !code_cache->is_stub(pc);
    const std::byte* const caller = sp + FrameLayout::kReturnAddressSize;
    switch (shape) {
      case FrameShape::kFramed:
      case FrameShape::kAfterLeaf:
        return from_frame(is_compiled ? add_compiled(pc, sp) : add_interpreted(sp, ebx));
      case FrameShape::kSaved: return from_frame(add_interpreted(sp));
      case FrameShape::kEntering:
        return from_frame((is_compiled ? add_compiled(pc, sp) : add_starting(eax, sp)) ? caller : nullptr);
      case FrameShape::kBuilding: return from_frame(add_starting(eax, sp));
      case FrameShape::kInvalidated: return from_frame(add_suspended(engines.stubs.invalidated_return, sp));
      case FrameShape::kEntryFrame: return from_frame(add_suspended(pc, sp));
      // The lookup stubs are called without saving the instruction.
      default: return from_frame(caller + pushed_bytes(shape), pc < first_interpreter_address() ? ebx : 0);
    }
  }

  void from_anchor(const FrameAnchor& anchor) {
    if (anchor.sp != nullptr) from_frame(add_anchored(anchor));
  }

  // `sp` is that of a frame which has made a call, or null after a failure.
  void from_frame(const std::byte* sp, uint32_t instruction = 0) {
    while (sp != kEndOfStack && !is_full()) {
      const std::optional<uint64_t> pc = return_address_of(sp);
      if (!pc) return give_up();
      const std::byte* const caller = add_suspended(*pc, sp, std::exchange(instruction, 0));
      if (caller != kEndOfStack && caller <= sp) return give_up();
      sp = caller;
    }
    if (!is_full()) return;
    sample_.size_ = 1 + most_frames_;
    sample_.steps_[sample_.size_++] = {Kind::kTruncated};
  }

  // Each of these adds a frame's steps, and returns its caller's `sp` or null.

  const std::byte* add_suspended(uint64_t pc, const std::byte* sp, uint32_t instruction = 0) {
    if (pc == engines.stubs.call_java_return) {
      const std::optional<FrameAnchor> anchor = read<FrameAnchor>(sp);
      if (!anchor) return nullptr;
      return anchor->sp != nullptr ? add_anchored(*anchor) : kEndOfStack;
    }
    if (pc == engines.stubs.invalidated_return)
      pc = read<uint32_t>(sp + FrameLayout::kSavedInstruction).value_or(0);
    // A call that never returns may be the last of its code.
    if (frame_shapes->at(pc - 1) == FrameShape::kNone) return nullptr;
    const auto call = static_cast<CodeAddress>(pc - 1);
    return code_cache->is_stub(call) ? add_interpreted(sp, instruction) : add_compiled(call, sp);
  }

  // Native methods and leaf functions have no frames, so their callers' instructions name them.
  const std::byte* add_anchored(const FrameAnchor& anchor) {
    const std::optional<uint64_t> pc = return_address_of(anchor.sp);
    if (!pc) return nullptr;
    // The anchor is at call_java's own frame until the method that it calls has one.
    if (*pc == engines.stubs.call_java_return) return anchor.sp;
    const uint32_t first = sample_.size_;
    const std::byte* const caller = add_suspended(*pc, anchor.sp);
    if (caller == nullptr || is_full()) return caller;
    const Step calling = sample_.steps_[first];
    const Instruction& call =
        code_of(*from_low_address<Method>(calling.subject)).instructions[calling.position];
    const Op op = call.load_form().op;
    const bool is_calling =
        op == Op::kCallNative ? anchor.registers == nullptr : op == Op::kCallLeaf && calls_leaf(anchor);
    if (is_calling && static_cast<uint32_t>(call.link) != calling.subject) {
      for (uint32_t i = sample_.size_++; i > first; --i) sample_.steps_[i] = sample_.steps_[i - 1];
      sample_.steps_[first] = {Kind::kNative, static_cast<uint32_t>(call.link)};
    }
    return caller;
  }

  const std::byte* add_compiled(CodeAddress pc, const std::byte* sp) {
    const CompiledMethod& code = CompiledMethod::containing(*code_cache, pc);
    note_instruction({Kind::kMachineCode, code.id, pc - code.entry()});
    const CodePosition& position = code.position_at(pc);
    uint32_t index = position.index == CodePosition::kPrologue ? 0 : position.index;
    for (uint32_t scope = position.scope; scope != 0; scope = code.scopes[scope].parent) {
      add(Kind::kInlined, *code.scopes[scope].method, index);
      index = code.scopes[scope].caller_index;
    }
    add(Kind::kCompiled, code.method(), index);
    return sp + code.frame_size + FrameLayout::kReturnAddressSize;
  }

  // The saved instruction serves where `instruction` is not one of the method's.
  const std::byte* add_interpreted(const std::byte* sp, uint32_t instruction = 0) {
    const Method* method = prepared_method_at(read<uint32_t>(sp + FrameLayout::kMethod).value_or(0));
    if (method == nullptr) return nullptr;
    std::optional<uint32_t> index = index_of(*method, instruction);
    if (!index) index = index_of(*method, read<uint32_t>(sp + FrameLayout::kSavedInstruction).value_or(0));
    return add_interpreted(*method, index.value_or(0), sp);
  }

  const std::byte* add_starting(uint32_t method_address, const std::byte* sp) {
    const Method* method = prepared_method_at(method_address);
    return method != nullptr ? add_interpreted(*method, 0, sp) : nullptr;
  }

  const std::byte* add_interpreted(const Method& method, uint32_t index, const std::byte* sp) {
    note_instruction({Kind::kInterpreted, low_address(&method), index});
    add(Kind::kInterpreted, method, index);
    return sp + method.frame_size + FrameLayout::kReturnAddressSize;
  }

  void add(Kind kind, const Method& method, uint32_t index) {
    if (is_full()) return;
    sample_.steps_[sample_.size_++] = {method.flags.is_native() ? Kind::kNative : kind, low_address(&method),
                                       index};
  }

  void note_instruction(const Step& step) {
    if (!sample_.instruction_) sample_.instruction_ = step;
  }

  void give_up() {
    sample_.steps_[1] = {Kind::kUnwalkable};
    sample_.size_ = 2;
    sample_.instruction_.reset();
  }

  // With one frame more than it may keep.
  bool is_full() const { return sample_.size_ > 1 + most_frames_; }

  bool calls_leaf(const FrameAnchor& anchor) const {
    return frame_shapes->at(return_address_of(anchor.sp).value_or(0)) == FrameShape::kAfterLeaf;
  }

  std::optional<uint64_t> return_address_of(const std::byte* sp) const {
    return sp != nullptr ? read<uint64_t>(sp - FrameLayout::kReturnAddressSize) : std::nullopt;
  }

  template <typename T>
  [[gnu::no_sanitize_address]] std::optional<T> read(const std::byte* address) const {
    const auto* value = reinterpret_cast<const T*>(address);
    return lies_in(stack_, value) ? std::optional(*value) : std::nullopt;
  }

  static constexpr std::byte kEndMarker{};
  static constexpr const std::byte* kEndOfStack = &kEndMarker;

  StackSample& sample_;
  const Thread* thread_;
  uint32_t most_frames_;
  std::span<const std::byte> stack_;  // The part in use.
};

void StackSample::take_interrupted(const Thread* thread, const InterruptedRegisters& registers,
                                   uint32_t most_frames) {
  Walk walk(*this, thread, registers.sp, most_frames);
  const Activity activity =
      frame_shapes->covers(registers.pc) ? walk.from_machine_code(registers) : walk.from_cpp();
  steps_[0] = {Kind::kActivity, static_cast<uint32_t>(activity)};
}

void StackSample::take_here(const Thread& thread, const Step& leaf, uint32_t most_frames) {
  Walk(*this, &thread, reinterpret_cast<uintptr_t>(__builtin_frame_address(0)), most_frames).from_cpp();
  steps_[0] = leaf;
}

}  // namespace cortado
