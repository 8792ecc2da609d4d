#include "jit/template/scope_compiler.h"

#include "jit/template/compiled_operands.h"
#include "jit/template/folding.h"
#include "jit/template/inlining.h"
#include "jit/template/note_taking.h"
#include "object/method_area.h"
#include "runtime/execution/site_linking.h"
#include "support/flags.h"
#include "x86/templates.h"

namespace cortado {
namespace {

BasicType literal_type(Form form) {
  const bool is_int = form.op == Op::kArrayLoad || (form.op >= Op::kShl && form.op <= Op::kUshr);
  return is_int ? BasicType::kInt : computational_type(form.type);
}

class InstructionCompiler {
 public:
  InstructionCompiler(Compilation& compilation, ScopeFlow& flow)
      : compilation_(compilation),
        state_(compilation.state),
        flow_(flow),
        original_(flow.code().instructions[flow.index()]),
        operation_(read_operation()),
        all_inputs_(operation_.inputs),
        operands_(compilation, flow, operation_) {}

  void run() {
    ++compilation_.compiled_instructions;
    compile();
    state_.unpin();
    if (!flow_.is_reachable() || has_moved_on_) return;
    for (const uint32_t slot : all_inputs_) kill_if_dead(slot);
    if (has_result()) kill_if_dead(operation_.result);
    // A step reads slots that are not its inputs.
    if (operation_.op() == Op::kStep) flow_.kill_dead(flow_.index() + 1, Moment::kBefore);
    if (!flags().UseRegisters) state_.spill_all();
  }

 private:
  Operation read_operation() {
    // The interpreter may be linking it now. The operands of a linked form are there before the form.
    const Form form = original_.load_form();
    Operation operation{&state_, original_, {}, UINT32_MAX, flow_.code().origins[flow_.index()].result_type,
                        {}};
    operation.instruction.form = form;
    // Inlining does better.
    if (has_effect(form.op, OpInfo::kCalls)) operation.instruction.form.flags &= ~Form::kAccessor;
    operation.inputs = form.input_count <= Instruction::kInlineInputs
                           ? std::span(few_inputs_, form.input_count)
                           : compilation_.arena.make_array<uint32_t>(form.input_count);
    for (uint32_t i = 0; i < form.input_count; ++i)
      operation.inputs[i] = flow_.first_slot() + original_.input(i);
    if (operation.result_type != BasicType::kVoid) operation.result = flow_.first_slot() + original_.result;
    if (form.has(Form::kConstant))
      operation.literal = SlotValue::number(literal_type(form), operation.instruction.constant());
    return operation;
  }

  bool has_result() const { return operation_.result_type != BasicType::kVoid; }

  void kill_if_dead(uint32_t slot) {
    if (!flow_.is_live_after(slot)) state_.kill(slot);
  }

  void assign(uint32_t slot, const SlotValue& value) {
    if (value.id == 0) return state_.set(slot, value);
    state_.copy(slot, value.slot);
  }

  void compile() {
    if (compilation_.notes != nullptr) note_instruction(*compilation_.notes, flow_, operation_);
    if (operation_.op() == Op::kMove) return move();
    if (operation_.op() == Op::kReturn && flow_.caller() != nullptr) return return_to_caller();
    if (flags().FoldConstants && try_folding()) return;
    if (has_effect(operation_.op(), OpInfo::kCalls) && try_inlining()) return;
    has_moved_on_ = operation_.op() == Op::kGoto;
    const SlotValue first = operation_.operand(0);
    emit_template(compilation_.as, operands_);
    if (operation_.op() == Op::kUnlinked || operation_.op() == Op::kThrow) return flow_.end_flow();
    if (operation_.op() == Op::kUnlinkedCast)
      return state_.set(operation_.result, SlotValue::number(operation_.result_type, 0));
    const bool may_have_facts =
        operation_.result_type == BasicType::kReference || operation_.op() == Op::kInstanceOf;
    if (may_have_facts && state_[operation_.result].id != 0) {
      state_.learn(operation_.result, [&](SlotValue& value) { learn_result(operation_, first, value); });
    }
  }

  void move() {
    assign(operation_.result, operation_.operand(0));
    // The raw-bits conversions are moves to another type.
    SlotValue moved = state_[operation_.result];
    moved.type = operation_.result_type;
    state_.set(operation_.result, moved);
  }

  bool try_folding() {
    simplify(operation_);
    if (const std::optional<SlotValue> result = fold(operation_)) {
      assign(operation_.result, *result);
      return true;
    }
    if (const std::optional<int32_t> distance = fold_jump(operation_, original_)) {
      flow_.jump(SlotCode::index_at(flow_.index(), *distance));
      return has_moved_on_ = true;
    }
    return false;
  }

  bool try_inlining() {
    const Dispatch dispatch = devirtualize(compilation_, operation_, operands_);
    const bool is_leaf = operation_.op() == Op::kCallDirect &&
                         specialize_leaf_call(operation_.instruction, operation_.linked<Method>());
    if (is_leaf) operation_.instruction.form.type = operation_.result_type;
    const InliningPlan plan = plan_inlining(compilation_, flow_, operation_);
    if (compilation_.notes != nullptr)
      note_call(*compilation_.notes, flow_, operation_, dispatch, plan.verdict);
    if (!plan.verdict.is_inlined()) return false;
    if (operands_.form().has(Form::kReceiver) && !operands_.is_non_null(0)) operands_.use_non_null(0);

    ScopeFlow inlined(compilation_, operation_.linked<Method>(), &flow_, plan.loops);
    inlined.code().liveness().for_each_live(0, Moment::kBefore, [&](Slot parameter, bool) {
      state_.unpin();
      assign(inlined.first_slot() + parameter,
             parameter < operation_.input_count()
                 ? operation_.operand(parameter)
                 : SlotValue::object(*from_low_address<HeapRef>(operation_.instruction.detail)));
    });
    state_.unpin();
    flow_.kill_dead(flow_.index(), Moment::kInCall);
    compile_scope(compilation_, inlined);
    compilation_.as.set_position(flow_.id(), flow_.index());
    if (!inlined.is_reachable()) flow_.end_flow();
    return true;
  }

  void return_to_caller() {
    const ScopeFlow& caller = *flow_.caller();
    const BasicType expected = caller.code().origins[caller.index()].result_type;
    if (expected != BasicType::kVoid) {
      const uint32_t result = caller.first_slot() + caller.code().instructions[caller.index()].result;
      const BasicType declared = operands_.type();
      const bool narrows = declared != computational_type(declared);
      if (declared == BasicType::kVoid) {
        // A method handle may call a void method where a result is expected, and then ignores it.
        state_.set(result, SlotValue::number(expected, 0));
      } else if (narrows && operation_.operand(0).is_constant) {
        state_.set(result, fold_narrowing(operation_.operand(0), declared));
      } else {
        if (narrows) narrow_in_place();
        assign(result, operation_.operand(0));
      }
    }
    flow_.jump_to_exit();
    has_moved_on_ = true;
  }

  void narrow_in_place() {
    operation_.instruction.form.op = Op::kFromInt;
    operation_.result = operation_.inputs[0];
    operation_.result_type = BasicType::kInt;
    emit_template(compilation_.as, operands_);
  }

  Compilation& compilation_;
  FrameState& state_;
  ScopeFlow& flow_;
  const Instruction& original_;
  uint32_t few_inputs_[Instruction::kInlineInputs] = {};
  Operation operation_;
  std::span<const uint32_t> all_inputs_;
  CompiledOperands operands_;
  bool has_moved_on_ = false;  // Control falls through, but not to the next instruction.
};

}  // namespace

void compile_scope(Compilation& compilation, ScopeFlow& flow) {
  while (flow.advance()) InstructionCompiler(compilation, flow).run();
}

}  // namespace cortado
