#include "jit/template/template_compiler.h"

#include "classfile/descriptor.h"
#include "jit/template/folding.h"
#include "jit/template/scope_compiler.h"
#include "runtime/execution/engines.h"
#include "support/recycled_chunks.h"

namespace cortado {
namespace {

// A smaller frame may be built before the stack's limit is checked, since the zone below that is larger.
constexpr uint32_t kLargestUncheckedFrame = 4 * KiB;
constexpr size_t kMostKeptMemory = 8 * MiB;

void receive_parameters(Compilation& compilation, const ScopeFlow& flow) {
  const Method& method = flow.method();
  uint32_t index = 0;
  const auto receive = [&](SlotValue value) {
    const uint32_t slot = index++;
    if (!flow.code().liveness().at(0, Moment::kBefore).contains(static_cast<Slot>(slot))) return;
    if (slot < kArgumentRegisters.size()) {
      value.reg = static_cast<Register>(kArgumentRegisters[slot].id());
    } else {
      compilation.as.mov(x86::rcx, thread_argument(slot));
      compilation.as.mov(frame_slot(slot), x86::rcx);
      value.in_frame = true;
    }
    compilation.state.set(slot, value);
  };
  if (!method.flags.is_static()) {
    SlotValue receiver{.type = BasicType::kReference, .is_non_null = true};
    // The verifier does not check that a value implements an interface.
    if (!method.holder->is_interface()) receiver.learn_subtype_of(*method.holder);
    receive(receiver);
  }
  for (const TypeDescriptor parameter : Parameters(method.descriptor.view())) {
    SlotValue value = SlotValue::unknown(computational_type(parameter.type));
    learn_declared_type(parameter.text, value);
    receive(value);
  }
}

// Returns the position of the instruction that makes the frame.
size_t emit_prologue(Compilation& compilation, ScopeFlow& flow) {
  Emitter& as = compilation.as;
  as.set_shape(FrameShape::kEntering);
  const Label overflow = as.cold([&as] { as.jump_stub(engines.stubs.vm_call(VmCall::kThrowStackOverflow)); });
  if (flow.code().frame_size() > kLargestUncheckedFrame) {
    as.lea(x86::rcx, x86::ptr(x86::rsp, -static_cast<int32_t>(flow.code().frame_size())));
    as.cmp(x86::rcx, THREAD_MEMBER(stack_limit));
    as.jb(overflow);
  }
  const size_t frame_entry = as.offset();
  as.long_().sub(x86::rsp, 0);
  as.set_shape(FrameShape::kFramed);
  receive_parameters(compilation, flow);

  const Label polled = as.newLabel();
  const Label poll = flow.slow_path(VmCall::kPoll, {}, {}, polled);
  as.cmp(x86::rsp, THREAD_MEMBER(poll_limit));
  as.jb(as.cold([&compilation, &as, poll, overflow] {
    as.cmp(x86::rsp, THREAD_MEMBER(stack_limit));
    as.jae(poll);
    as.add(x86::rsp, compilation.description.frame_size);
    as.set_shape(FrameShape::kEntering);
    as.jmp(overflow);
  }));
  as.bind(polled);
  return frame_entry;
}

void fill_in_frame_size(Compilation& compilation, size_t frame_entry) {
  Emitter& as = compilation.as;
  const size_t end = as.offset();
  as.setOffset(frame_entry);
  as.long_().sub(x86::rsp, compilation.description.frame_size);
  for (const size_t exit : compilation.frame_exits) {
    as.setOffset(exit);
    as.long_().add(x86::rsp, compilation.description.frame_size);
  }
  as.setOffset(end);
}

void emit_jump_tables(Compilation& compilation) {
  for (const JumpTable& table : compilation.jump_tables) {
    compilation.as.align(asmjit::AlignMode::kData, sizeof(int32_t));
    compilation.as.bind(table.start);
    for (const Label& target : table.targets)
      compilation.as.embedLabelDelta(target, table.start, sizeof(int32_t));
  }
}

}  // namespace

CompilationResult compile_with_templates(Method& method, std::span<const uint32_t> loop_entries) {
  static auto& chunks = *new RecycledChunks(kMostKeptMemory);
  static auto& description = *new CodeDescription;
  description.clear();
  description.rely_on(*method.holder);
  Compilation compilation(chunks, description);
  if (keeps_compilation_notes) {
    static auto& notes = *new CompilationNotes;
    notes = {};
    compilation.notes = &notes;
  }
  const SlotCode& slot_code = *method.slot_code.load(std::memory_order_acquire);
  ScopeFlow flow(compilation, method, nullptr, find_loops(slot_code, loop_entries, compilation.arena));
  if (keeps_code_positions) compilation.as.record_positions_in(description.positions);
  const size_t frame_entry = emit_prologue(compilation, flow);
  for (const uint32_t header : loop_entries) flow.add_loop_entry(header);
  compile_scope(compilation, flow);

  if (compilation.notes != nullptr)
    compilation.notes->cold_offset = static_cast<uint32_t>(compilation.as.offset());
  compilation.as.emit_cold_code();
  description.instructions_size = static_cast<uint32_t>(compilation.as.offset());
  emit_jump_tables(compilation);
  compilation.mover.emit_constants();
  fill_in_frame_size(compilation, frame_entry);

  const auto code_size = static_cast<uint32_t>(compilation.as.offset());
  CompiledMethod* code = CompiledMethod::create(*code_cache, compilation.description, code_size);
  if (code != nullptr) compilation.as.copy_to(code->entry());
  return {code, compilation.bytecode_size, compilation.notes};
}

}  // namespace cortado
