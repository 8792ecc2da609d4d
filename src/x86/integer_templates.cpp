// Moves, and arithmetic on ints and longs.

#include <bit>

#include "x86/template_parts.h"

namespace cortado {
namespace {

Inst::Id instruction_of(Op op) {
  switch (op) {
    case Op::kAdd: return Inst::kIdAdd;
    case Op::kSub: return Inst::kIdSub;
    case Op::kMul: return Inst::kIdImul;
    case Op::kAnd: return Inst::kIdAnd;
    case Op::kOr: return Inst::kIdOr;
    case Op::kXor: return Inst::kIdXor;
    case Op::kShl: return Inst::kIdShl;
    case Op::kShr: return Inst::kIdSar;
    case Op::kUshr: return Inst::kIdShr;
    case Op::kRotateLeft: return Inst::kIdRol;
    case Op::kRotateRight: return Inst::kIdRor;
    case Op::kBitCount: return Inst::kIdPopcnt;
    case Op::kLeadingZeros: return Inst::kIdLzcnt;
    case Op::kTrailingZeros: return Inst::kIdTzcnt;
    default: UNREACHABLE();
  }
}

void emit_narrowing(Emitter& as, const Gp& to, const Gp& from, BasicType type) {
  switch (type) {
    case BasicType::kBoolean:
      as.mov(to.r32(), from.r32());
      as.and_(to.r32(), 1);
      break;
    case BasicType::kByte: as.movsx(to.r32(), from.r8()); break;
    case BasicType::kShort: as.movsx(to.r32(), from.r16()); break;
    case BasicType::kChar: as.movzx(to.r32(), from.r16()); break;
    default: as.mov(sized(to, type), sized(from, type));
  }
}

// An address calculation is faster than the multiplier.
void emit_product(Emitter& as, const Gp& to, const Gp& from, int32_t factor) {
  if (factor == 2 || factor == 3 || factor == 5 || factor == 9) {
    as.lea(to, x86::ptr(from.r64(), from.r64(), std::countr_zero(static_cast<uint32_t>(factor - 1))));
  } else if (factor > 0 && std::has_single_bit(static_cast<uint32_t>(factor))) {
    if (to != from) as.mov(to, from);
    as.shl(to, std::countr_zero(static_cast<uint32_t>(factor)));
  } else {
    as.imul(to, from, factor);
  }
}

// Leaves the quotient in rax. Granlund and Montgomery, "Division by Invariant Integers using
// Multiplication", section 5.
void emit_quotient(Emitter& as, const Gp& dividend, uint64_t divisor, BasicType type) {
  const int width = static_cast<int>(8 * size_in_bytes(type));
  const int log = static_cast<int>(std::bit_width(divisor - 1));
  const Gp quotient = sized(x86::rax, type);
  const Gp sign = sized(x86::rcx, type);
  as.mov(sign, dividend);
  as.sar(sign, width - 1);
  if (std::has_single_bit(divisor)) {
    as.shr(sign, width - log);
    as.lea(quotient, x86::ptr(dividend.r64(), x86::rcx));
    as.sar(quotient, log);
    return;
  }
  const auto multiplier = static_cast<uint64_t>((__uint128_t{1} << (width - 1 + log)) / divisor + 1);
  if (type == BasicType::kInt) {
    as.movsxd(x86::rax, dividend);
    as.mov(x86::edx, static_cast<uint32_t>(multiplier));
    as.imul(x86::rax, x86::rdx);
    as.sar(x86::rax, width - 1 + log);
  } else {
    as.mov(x86::rax, multiplier);
    as.imul(dividend);
    as.lea(x86::rax, x86::ptr(x86::rdx, dividend));
    as.sar(x86::rax, log - 1);
  }
  as.sub(quotient, sign);
}

void emit_division_by_constant(Emitter& as, Operands& op, int64_t divisor) {
  const Gp dividend = sized(op.use(0), op.type());
  const Gp quotient = sized(x86::rax, op.type());
  const uint64_t magnitude = divisor < 0 ? -static_cast<uint64_t>(divisor) : divisor;
  emit_quotient(as, dividend, magnitude, op.type());
  if (op.form().op == Op::kDiv) {
    if (divisor < 0) as.neg(quotient);
    as.mov(sized(op.define(), op.type()), quotient);
    return;
  }
  if (std::has_single_bit(magnitude)) {
    as.shl(quotient, std::countr_zero(magnitude));
  } else {
    as.mov(x86::rcx, magnitude);
    as.imul(quotient, sized(x86::rcx, op.type()));
  }
  as.sub(sized(op.define_from(0), op.type()), quotient);
}

}  // namespace

void emit_move(Emitter& /*as*/, Operands& op) { op.define_from(0); }

void emit_return(Emitter& as, Operands& op) {
  if (op.type() != BasicType::kVoid) {
    if (computational_type(op.type()) != op.type()) {
      emit_narrowing(as, x86::rax, op.use(0), op.type());
    } else {
      const BasicType raw_type = size_in_bytes(op.type()) == 8 ? BasicType::kLong : BasicType::kInt;
      as.move(sized(x86::rax, raw_type), op.use_any(0, raw_type));
    }
  }
  op.leave();
}

void emit_integer_arithmetic(Emitter& as, Operands& op) {
  const Operand right = op.use_any(1, op.type());
  if (op.form().op == Op::kMul && right.isImm()) {
    const Gp left = sized(op.use(0), op.type());
    emit_product(as, sized(op.define(), op.type()), left, right.as<Imm>().valueAs<int32_t>());
  } else if (op.form().op == Op::kAdd && right.isImm()) {
    const Gp left = op.use(0);
    as.lea(sized(op.define(), op.type()), x86::ptr(left, right.as<Imm>().valueAs<int32_t>()));
  } else {
    as.emit(instruction_of(op.form().op), sized(op.define_from(0), op.type()), right);
  }
}

void emit_integer_division(Emitter& as, Operands& op) {
  const std::optional<int64_t> known = op.constant(1);
  if (known && (*known > 1 || *known < -1)) return emit_division_by_constant(as, op, *known);

  const Gp dividend = sized(op.use(0), op.type());
  const Gp divisor = sized(op.use(1), op.type());
  const Gp quotient = sized(x86::rax, op.type());
  const Gp remainder = sized(x86::rdx, op.type());
  const Label done = as.newLabel();
  as.mov(quotient, dividend);
  if (!op.form().has(Form::kConstant)) {
    as.test(divisor, divisor);
    as.jz(op.slow_path(VmCall::kThrowDivisionByZero));
    // The processor faults on the least value divided by -1, where Java wraps round.
    as.cmp(divisor, -1);
    as.je(as.cold([=, &as] {
      as.neg(quotient);
      as.xor_(x86::edx, x86::edx);
      as.jmp(done);
    }));
  }
  as.emit(op.type() == BasicType::kInt ? Inst::kIdCdq : Inst::kIdCqo);
  as.idiv(divisor);
  as.bind(done);
  as.mov(sized(op.define(), op.type()), op.form().op == Op::kDiv ? quotient : remainder);
}

void emit_shift(Emitter& as, Operands& op) {
  // The processor masks the count as Java does.
  Operand count = x86::cl;
  if (const std::optional<int64_t> known = op.constant(1)) {
    count = Imm(*known & (8 * size_in_bytes(op.type()) - 1));
  } else {
    as.move(x86::ecx, op.use_any(1, BasicType::kInt));
  }
  as.emit(instruction_of(op.form().op), sized(op.define_from(0), op.type()), count);
}

void emit_integer_negation(Emitter& as, Operands& op) { as.neg(sized(op.define_from(0), op.type())); }

void emit_long_compare(Emitter& as, Operands& op) {
  const Gp left = op.use(0);
  as.compare(left, op.use_any(1, BasicType::kLong));
  as.setg(x86::al);
  as.setl(x86::cl);
  as.sub(x86::al, x86::cl);
  as.movsx(op.define().r32(), x86::al);
}

void emit_integer_branch(Emitter& as, Operands& op) {
  constexpr CondCode kCodes[] = {CondCode::kE,  CondCode::kNE, CondCode::kL,
                                 CondCode::kGE, CondCode::kG,  CondCode::kLE};
  const Gp left = sized(op.use(0), op.type());
  if (op.constant(1) == 0) {
    as.test(left, left);
  } else {
    as.compare(left, op.use_any(1, op.type()));
  }
  op.branch(kCodes[static_cast<size_t>(op.form().condition())]);
}

void emit_integer_conversion(Emitter& as, Operands& op) {
  const Gp from = op.use(0);
  if (op.type() == BasicType::kLong) {
    as.movsxd(op.define(), from.r32());
  } else {
    emit_narrowing(as, op.define(), from, op.type());
  }
}

void emit_integer_abs(Emitter& as, Operands& op) {
  const Gp negated = sized(x86::rax, op.type());
  const Gp result = sized(op.define_from(0), op.type());
  as.mov(negated, result);
  as.neg(negated);
  as.cmovns(result, negated);
}

void emit_min_or_max(Emitter& as, Operands& op) {
  const Gp right = sized(op.use(1), op.type());
  const Gp result = sized(op.define_from(0), op.type());
  as.cmp(result, right);
  as.cmov(op.form().op == Op::kMin ? CondCode::kG : CondCode::kL, result, right);
}

void emit_multiply_high(Emitter& as, Operands& op) {
  const Gp right = op.use(1);
  as.mov(x86::rax, op.use(0));
  as.imul(right);
  as.mov(op.define(), x86::rdx);
}

void emit_bit_operation(Emitter& as, Operands& op) {
  if (op.form().op == Op::kReverseBytes) {
    as.bswap(sized(op.define_from(0), op.type()));
  } else {
    const Gp from = sized(op.use(0), op.type());
    as.emit(instruction_of(op.form().op), sized(op.define(), op.type()), from);
  }
}

}  // namespace cortado
