// Gives a template the registers and constants of one instruction.
#pragma once

#include "jit/template/operation.h"
#include "jit/template/scope_flow.h"
#include "x86/operands.h"

namespace cortado {

class CompiledOperands final : public Operands {
 public:
  CompiledOperands(Compilation& compilation, ScopeFlow& flow, const Operation& operation)
      : compilation_(compilation),
        as_(compilation.as),
        state_(compilation.state),
        flow_(flow),
        operation_(operation) {}

  Form form() const override { return operation_.instruction.form; }

  Gp use(uint32_t i) override { return general_register(load(i, false)); }
  Gp use_non_null(uint32_t i) override;
  Xmm use_float(uint32_t i) override { return float_register(load(i, true)); }
  Operand use_any(uint32_t i, BasicType type) override;

  std::optional<int64_t> constant(uint32_t i) const override;
  bool is_non_null(uint32_t i) const override { return operation_.operand(i).is_non_null; }
  const Class* exact_class(uint32_t i) const override;

  bool needs_bounds_check() override;

  Gp define() override { return general_register(define_fresh(false)); }
  Xmm define_float() override { return float_register(define_fresh(true)); }
  Gp define_from(uint32_t i) override { return general_register(define_copy(i, false)); }
  Xmm define_float_from(uint32_t i) override { return float_register(define_copy(i, true)); }

  Label slow_path(VmCall call, const Operand& first, const Operand& second, const Label& resume) override {
    return flow_.slow_path(call, first, second, resume);
  }
  Label relink() override { return flow_.slow_path(VmCall::kTrap, {}, {}, {}, trap_reason()); }

  void call_method() override;
  void store_arguments() override;
  void prepare_leaf_call() override { state_.spill_all(kPreservedByCpp); }
  void call_native() override;

  void branch(CondCode taken) override;
  void jump() override { flow_.jump(target_at(operation_.instruction.link)); }
  void jump_by_key() override;
  void leave() override;

 private:
  Operand word(size_t offset) const override;

  TrapReason trap_reason() const;
  uint32_t target_at(int32_t distance) const { return SlotCode::index_at(flow_.index(), distance); }
  Register load(uint32_t i, bool is_float);
  bool dies(uint32_t slot) const { return slot == operation_.result || !flow_.is_live_after(slot); }
  Register define_fresh(bool is_float);
  Register define_copy(uint32_t i, bool is_float);
  Register define_as(Register reg);
  void prepare_call();
  void finish_call();
  void emit_search(const Gp& key, std::span<const SwitchEntry> cases, const Label& otherwise);

  Compilation& compilation_;
  Emitter& as_;
  FrameState& state_;
  ScopeFlow& flow_;
  const Operation& operation_;
};

}  // namespace cortado
