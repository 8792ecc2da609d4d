// Arithmetic on floats and doubles.

#include "x86/template_parts.h"

namespace cortado {
namespace {

Inst::Id by_type(BasicType type, Inst::Id for_float, Inst::Id for_double) {
  return type == BasicType::kFloat ? for_float : for_double;
}

// Sets the flags as an unsigned comparison would; NaN sets zero, parity and carry.
void emit_comparison(Emitter& as, Operands& op, uint32_t left, uint32_t right) {
  const Xmm first = op.use_float(left);
  as.emit(by_type(op.type(), Inst::kIdUcomiss, Inst::kIdUcomisd), first, op.use_any(right, op.type()));
}

}  // namespace

void emit_float_arithmetic(Emitter& as, Operands& op) {
  constexpr Inst::Id kForFloat[] = {Inst::kIdAddss, Inst::kIdSubss, Inst::kIdMulss, Inst::kIdDivss};
  constexpr Inst::Id kForDouble[] = {Inst::kIdAddsd, Inst::kIdSubsd, Inst::kIdMulsd, Inst::kIdDivsd};
  const int row = static_cast<int>(op.form().op) - static_cast<int>(Op::kAdd);
  const Operand right = op.use_any(1, op.type());
  as.emit(by_type(op.type(), kForFloat[row], kForDouble[row]), op.define_float_from(0), right);
}

void emit_float_mask(Emitter& as, Operands& op) {
  const Xmm mask = op.use_float(1);
  as.andps(op.define_float_from(0), mask);
}

void emit_float_remainder(Emitter& as, Operands& op) {
  const Gp left = op.use(0);
  const Gp right = op.use(1);
  const Label done = as.newLabel();
  const VmCall call = op.type() == BasicType::kFloat ? VmCall::kFloatRemainder : VmCall::kDoubleRemainder;
  as.jmp(op.slow_path(call, left, right, done));
  as.bind(done);
  as.movq(op.define_float(), x86::rax);
}

void emit_float_sign(Emitter& as, Operands& op) {
  const bool is_float = op.type() == BasicType::kFloat;
  const Xmm result = op.define_float_from(0);
  as.pcmpeqd(kFloatScratch, kFloatScratch);
  if (op.form().op == Op::kNeg) {
    as.emit(is_float ? Inst::kIdPslld : Inst::kIdPsllq, kFloatScratch, is_float ? 31 : 63);
    as.xorps(result, kFloatScratch);
  } else {
    as.emit(is_float ? Inst::kIdPsrld : Inst::kIdPsrlq, kFloatScratch, 1);
    as.andps(result, kFloatScratch);
  }
}

void emit_float_compare(Emitter& as, Operands& op) {
  // NaN reads as "below", so for the other answer the operands and then the result are reversed.
  const bool nan_is_greater = op.form().has(Form::kUnordered);
  emit_comparison(as, op, nan_is_greater ? 1 : 0, nan_is_greater ? 0 : 1);
  as.seta(x86::al);
  as.sbb(x86::al, 0);
  if (nan_is_greater) as.neg(x86::al);
  as.movsx(op.define().r32(), x86::al);
}

void emit_float_branch(Emitter& as, Operands& op) {
  const Condition condition = op.form().condition();
  if (condition == Condition::kEqual || condition == Condition::kNotEqual) {
    emit_comparison(as, op, 0, 1);
    const Label ordered = as.newLabel();
    as.jp(as.cold([=, &as] {
      as.test(x86::rsp, x86::rsp);  // Clears the zero flag, which NaN has set.
      as.jmp(ordered);
    }));
    as.bind(ordered);
    return op.branch(condition == Condition::kEqual ? CondCode::kE : CondCode::kNE);
  }
  // "Below" includes NaN and "above" does not, so order the operands for the one that is wanted.
  const bool takes_nan = op.form().has(Form::kUnordered);
  const bool is_less = condition == Condition::kLess || condition == Condition::kLessOrEqual;
  const bool is_strict = condition == Condition::kLess || condition == Condition::kGreater;
  emit_comparison(as, op, is_less == takes_nan ? 0 : 1, is_less == takes_nan ? 1 : 0);
  if (takes_nan) return op.branch(is_strict ? CondCode::kB : CondCode::kBE);
  op.branch(is_strict ? CondCode::kA : CondCode::kAE);
}

void emit_conversion_to_float(Emitter& as, Operands& op) {
  const Op source = op.form().op;
  if (source == Op::kFromFloat || source == Op::kFromDouble) {
    const Xmm result = op.define_float_from(0);
    as.emit(by_type(op.type(), Inst::kIdCvtsd2ss, Inst::kIdCvtss2sd), result, result);
    return;
  }
  const Gp from = sized(op.use(0), source == Op::kFromInt ? BasicType::kInt : BasicType::kLong);
  const Xmm result = op.define_float();
  // The conversion keeps the register's upper half, and would otherwise wait for it.
  as.xorps(result, result);
  as.emit(by_type(op.type(), Inst::kIdCvtsi2ss, Inst::kIdCvtsi2sd), result, from);
}

void emit_conversion_from_float(Emitter& as, Operands& op) {
  const BasicType source = op.form().op == Op::kFromFloat ? BasicType::kFloat : BasicType::kDouble;
  const Xmm from = op.use_float(0);
  const Gp result = sized(op.define(), op.type());
  const Label done = as.newLabel();
  as.emit(by_type(source, Inst::kIdCvttss2si, Inst::kIdCvttsd2si), result, from);
  // The processor gives the least integer for all that does not fit. Java saturates, and NaN is zero.
  as.cmp(result, 1);
  as.jo(as.cold([=, &as] {
    as.xorps(kFloatScratch, kFloatScratch);
    as.emit(by_type(source, Inst::kIdUcomiss, Inst::kIdUcomisd), from, kFloatScratch);
    as.mov(x86::eax, 0);
    as.cmovp(result, sized(x86::rax, result.size()));
    as.jbe(done);
    as.not_(result);
    as.jmp(done);
  }));
  as.bind(done);
}

void emit_sqrt(Emitter& as, Operands& op) {
  const Xmm result = op.define_float_from(0);
  as.sqrtsd(result, result);
}

void emit_fma(Emitter& as, Operands& op) {
  const Xmm left = op.use_float(0);
  const Xmm right = op.use_float(1);
  as.emit(by_type(op.type(), Inst::kIdVfmadd231ss, Inst::kIdVfmadd231sd), op.define_float_from(2), left,
          right);
}

}  // namespace cortado
