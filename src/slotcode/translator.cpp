#include "slotcode/translator.h"

#include <bit>
#include <optional>
#include <vector>

#include "classfile/bytecode_reader.h"
#include "classfile/descriptor.h"
#include "slotcode/block_queue.h"
#include "slotcode/code_builder.h"
#include "slotcode/operand_stack.h"
#include "slotcode/probe_inserter.h"
#include "support/flags.h"

namespace cortado {
namespace {

using enum BasicType;
using enum Opcode;

// Typed bytecodes come in this order.
constexpr BasicType kTypesInOpcodeOrder[] = {kInt, kLong, kFloat, kDouble, kReference, kByte, kChar, kShort};

int after(Opcode opcode, Opcode first) { return static_cast<int>(opcode) - static_cast<int>(first); }
bool within(Opcode opcode, Opcode first, Opcode last) { return opcode >= first && opcode <= last; }

BasicType type_of_letter(char letter) { return letter == 'A' ? kReference : basic_type_of(letter); }

uint64_t bits_of(BasicType type, int32_t value) {
  switch (type) {
    case kLong: return static_cast<uint64_t>(int64_t{value});
    case kFloat: return std::bit_cast<uint32_t>(static_cast<float>(value));
    case kDouble: return std::bit_cast<uint64_t>(static_cast<double>(value));
    default: return static_cast<uint32_t>(value);
  }
}

// What both kinds of translation share: the parameters, returning, the method's lock, and probes.
class MethodFrame {
 public:
  MethodFrame(const MethodSignature& method, size_t expected_size, uint32_t max_locals, Arena& arena)
      : arena_(arena),
        code_(expected_size),
        stack_(code_, max_locals),
        probes_(method.probing, code_, stack_, arena),
        is_probed_(method.probing.is_on()),
        return_type_(return_type(method.descriptor.view()).type) {
    uint32_t local = 0;
    const auto add_parameter = [&](BasicType type) {
      stack_.push_slot(computational_type(type), stack_.local(local));
      local += slot_count(type);
    };
    if (!method.flags.is_static()) add_parameter(kReference);
    for (const TypeDescriptor parameter : Parameters(method.descriptor.view())) add_parameter(parameter.type);
    if (method.flags.is_synchronized()) lock(method);
    if (is_probed_) probes_.add_at_entry();
    if (lock_slot_ || method.probing.steps) exit_handler_ = code_.new_label();
  }

 protected:
  void add_return() {
    use_lock(Op::kMonitorExit);
    stack_.consume({Op::kReturn, return_type_, 0, Form::kConstant}, return_type_ == kVoid ? 0 : 1);
  }

  SlotCode* finish(const Code* bytecode) {
    if (exit_handler_) {
      code_.bind(*exit_handler_);
      stack_.restore({});
      add_catch();
      probes_.add_before_throwing();
      use_lock(Op::kMonitorExit);
      stack_.consume({Op::kThrow}, 1);
    }
    if (code_.is_too_large() || stack_.slot_count() > UINT16_MAX) return nullptr;
    SlotCode* code = code_.finish(arena_, stack_.slot_count());
    if (is_probed_ && bytecode != nullptr) probes_.describe_locals(*code, *bytecode);
    return code;
  }

  void add_catch() {
    code_.add({Op::kCatch, kReference});
    stack_.produce(kReference);
  }

  Arena& arena_;
  CodeBuilder code_;
  OperandStack stack_;  // Holds the parameters at first.
  ProbeInserter probes_;
  bool is_probed_;
  BasicType return_type_;
  std::optional<CodeBuilder::Label> exit_handler_;  // For whatever the method itself does not catch.

 private:
  void lock(const MethodSignature& method) {
    // The bytecode may overwrite `this`, so the locked object gets a slot of its own.
    const Slot slot = lock_slot_.emplace(stack_.new_slot());
    if (method.flags.is_static()) {
      code_.add({Op::kLoadRoot, kReference}).link = static_cast<int32_t>(method.mirror_cell);
      stack_.produce(kReference);
    } else {
      stack_.push_slot(kReference, stack_.local(0));
    }
    stack_.store(slot);
    use_lock(Op::kMonitorEnter);
  }

  void use_lock(Op op) {
    if (!lock_slot_) return;
    stack_.push_slot(kReference, *lock_slot_);
    stack_.consume({op}, 1);
  }

  std::optional<Slot> lock_slot_;
};

class SingleTranslator : MethodFrame {
 public:
  SingleTranslator(const MethodSignature& method, Arena& arena)
      : MethodFrame(method, 2, kMaxArgumentSlots + 1, arena) {}

  SlotCode* run(const Instruction& operation, const Code* bytecode) {
    Instruction& instruction = stack_.consume(operation.form, stack_.depth());
    instruction.link = operation.link;
    instruction.set_constant(operation.constant());
    if (exit_handler_) {
      const CatchTarget exit{kNoCpIndex, static_cast<uint32_t>(*exit_handler_)};
      code_.set_handlers(code_.add_handler_set({&exit, 1}));
    }
    stack_.produce(return_type_);
    if (is_probed_ && bytecode != nullptr) probes_.add_before(Bytecode(bytecode->bytes, Bci{0}));
    add_return();
    return finish(bytecode);
  }
};

class Translator : MethodFrame {
 public:
  Translator(const MethodSignature& method, const Code& bytecode, const ConstantPool& pool, Arena& arena)
      : MethodFrame(method, bytecode.bytes.size() / 3 + 4, bytecode.max_locals, arena),
        optimizes_(flags().OptimizeSlotCode && !is_probed_),
        bytes_(bytecode.bytes),
        pool_(pool),
        blocks_(bytecode, code_, stack_) {}

  SlotCode* run(const Code& bytecode) {
    stack_.restore({});
    translate_from(Bci{0}, false);
    while (const std::optional<BlockQueue::Block> block = blocks_.begin_next()) {
      if (code_.is_too_large() || blocks_.is_too_large()) return nullptr;
      code_.set_bci(block->bci);
      if (block->is_handler) add_catch();
      translate_from(block->bci, !block->is_handler);
    }
    return code_.is_too_large() ? nullptr : finish(&bytecode);
  }

 private:
  void translate_from(Bci start, bool is_bound) {
    for (next_ = start; next_; is_bound = false) {
      const Bytecode bytecode(bytes_, *next_);
      if (!is_bound && blocks_.is_jump_target(bytecode.bci())) return jump_to(bytecode.bci());
      next_ = bytecode.info().falls_through() ? std::optional(bytecode.next_bci()) : std::nullopt;
      code_.set_bci(bci_ = bytecode.bci());
      if (is_probed_) probes_.add_before(bytecode);
      translate(bytecode);
    }
  }

  void translate(const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    const OpcodeInfo& info = bytecode.info();
    if (within(opcode, k_iload, k_aload_3)) {
      return stack_.load(type_of_letter(info.pushes[0]), stack_.local(bytecode.local_index()));
    }
    if (within(opcode, k_istore, k_astore_3)) return store(bytecode);
    if (within(opcode, k_iconst_m1, k_sipush)) {
      const BasicType type = type_of_letter(info.pushes[0]);
      return stack_.push_constant(type, bits_of(type, bytecode.immediate()));
    }
    if (is_invoke(opcode)) return invoke(bytecode);
    if (within(opcode, k_getstatic, k_putfield)) return access_field(bytecode);
    if (is_return(opcode)) return add_return();
    if (within(opcode, k_ifeq, k_ifle)) return branch_on_zero(bytecode, kInt, after(opcode, k_ifeq));
    if (within(opcode, k_ifnull, k_ifnonnull))
      return branch_on_zero(bytecode, kReference, after(opcode, k_ifnull));
    if (within(opcode, k_if_icmpeq, k_if_icmple)) return branch(bytecode, kInt, after(opcode, k_if_icmpeq));
    if (within(opcode, k_if_acmpeq, k_if_acmpne))
      return branch(bytecode, kReference, after(opcode, k_if_acmpeq));
    if (within(opcode, k_iaload, k_saload)) {
      const BasicType type = kTypesInOpcodeOrder[after(opcode, k_iaload)];
      add_throwing({Op::kArrayLoad, type, 0, Form::kConstant}, 2, type);
    } else if (within(opcode, k_iastore, k_sastore)) {
      add_throwing({Op::kArrayStore, kTypesInOpcodeOrder[after(opcode, k_iastore)], 0, Form::kConstant}, 3);
    } else if (within(opcode, k_iadd, k_lxor)) {
      calculate(opcode, type_of_letter(info.pushes[0]));
    } else if (within(opcode, k_i2l, k_i2s)) {
      convert(opcode, info);
    } else if (within(opcode, k_pop, k_swap)) {
      shuffle(opcode);
    } else if (within(opcode, k_lcmp, k_dcmpg)) {
      compare(bytecode);
    } else {
      translate_other(bytecode);
    }
  }

  void translate_other(const Bytecode& bytecode) {
    switch (bytecode.opcode()) {
      case k_nop: return;
      case k_aconst_null: return stack_.push_constant(kReference, 0);
      case k_ldc:
      case k_ldc_w:
      case k_ldc2_w: return load_constant(bytecode.pool_index());
      case k_iinc: return stack_.increment(stack_.local(bytecode.local_index()), bytecode.immediate());
      case k_goto:
      case k_goto_w: return jump_to(bytecode.branch_target());
      case k_jsr:
      case k_jsr_w:
        // The context knows where to return to, so the address itself is a dummy.
        blocks_.enter_subroutine(bytecode.branch_target(), bytecode.next_bci());
        stack_.push_constant(kInt, 0);
        return jump_to(bytecode.branch_target());
      case k_ret: return jump_to(blocks_.leave_subroutine(bytecode.local_index()));
      case k_tableswitch:
      case k_lookupswitch: return switch_on(bytecode.switch_table());
      case k_new: return add_throwing({Op::kUnlinked, kReference}, 0, kReference);
      case k_newarray:
      case k_anewarray: return add_throwing({Op::kUnlinked, kReference}, 1, kReference);
      case k_multianewarray:
        return add_throwing({Op::kUnlinked, kReference}, bytecode.dimensions(), kReference);
      case k_arraylength: return add_throwing({Op::kArrayLength, kInt}, 1, kInt);
      case k_athrow: return add_throwing({Op::kThrow}, 1);
      case k_checkcast: return add_throwing({Op::kUnlinkedCast, kReference}, 1, kReference);
      case k_instanceof: return add_throwing({Op::kUnlinkedCast, kInt}, 1, kInt);
      case k_monitorenter: return add_throwing({Op::kMonitorEnter}, 1);
      case k_monitorexit: return add_throwing({Op::kMonitorExit}, 1);
      default: UNREACHABLE();
    }
  }

  void add_throwing(Form form, uint32_t operands, BasicType result = kVoid) {
    const uint16_t handlers = blocks_.handlers_of(bci_, exit_handler_);
    if (handlers != 0) stack_.catch_up();
    stack_.consume(form, operands);
    code_.set_handlers(handlers);
    stack_.produce(result);
  }

  void store(const Bytecode& bytecode) {
    const bool is_astore = bytecode.opcode() == k_astore || bytecode.opcode() >= k_astore_0;
    if (is_astore && stack_.peek().type == kInt) blocks_.note_return_address(bytecode.local_index());
    stack_.store(stack_.local(bytecode.local_index()));
  }

  void load_constant(CpIndex index) {
    switch (pool_.tag(index)) {
      case CpTag::kInteger: return stack_.push_constant(kInt, pool_.number_bits(index));
      case CpTag::kFloat: return stack_.push_constant(kFloat, pool_.number_bits(index));
      case CpTag::kLong: return stack_.push_constant(kLong, pool_.number_bits(index));
      case CpTag::kDouble: return stack_.push_constant(kDouble, pool_.number_bits(index));
      case CpTag::kDynamic: {
        const BasicType type = computational_type(basic_type_of(pool_.dynamic(index).descriptor.c_str()[0]));
        return add_throwing({Op::kUnlinked, type}, 0, type);
      }
      default: return add_throwing({Op::kUnlinked, kReference}, 0, kReference);
    }
  }

  void shuffle(Opcode opcode) {
    if (opcode == k_swap) return stack_.swap();
    if (opcode <= k_pop2) return stack_.drop(stack_.entries_in(opcode == k_pop ? 1 : 2));
    const uint32_t entries = stack_.entries_in(1 + after(opcode, k_dup) / 3);
    stack_.duplicate(entries, stack_.entries_in(after(opcode, k_dup) % 3, entries));
  }

  // Swaps the top two entries if that brings a constant to where an instruction can hold it.
  bool bring_constant_last() {
    const bool swaps = stack_.peek(1).is_constant && !stack_.peek().is_constant;
    if (swaps) stack_.swap();
    return swaps;
  }

  void calculate(Opcode opcode, BasicType type) {
    constexpr Op kForAllTypes[] = {Op::kAdd, Op::kSub, Op::kMul, Op::kDiv, Op::kRem, Op::kNeg};
    constexpr Op kForIntegers[] = {Op::kShl, Op::kShr, Op::kUshr, Op::kAnd, Op::kOr, Op::kXor};
    const Op op =
        opcode < k_ishl ? kForAllTypes[after(opcode, k_iadd) / 4] : kForIntegers[after(opcode, k_ishl) / 2];
    Form form{op, type, 0, op == Op::kNeg ? uint8_t{0} : uint8_t{Form::kConstant}};
    if (op == Op::kAdd || op == Op::kMul || op == Op::kAnd || op == Op::kOr || op == Op::kXor) {
      bring_constant_last();
    }
    if ((op == Op::kDiv || op == Op::kRem) && !is_floating_point(type)) {
      const OperandStack::Entry& divisor = stack_.peek();
      if (!divisor.is_constant || divisor.bits == 0 || divisor.bits == bits_of(type, -1)) {
        return add_throwing({op, type}, 2, type);
      }
    }
    stack_.consume(form, op == Op::kNeg ? 1 : 2);
    stack_.produce(type);
  }

  void convert(Opcode opcode, const OpcodeInfo& info) {
    constexpr Op kBySource[] = {Op::kFromInt, Op::kFromLong, Op::kFromFloat, Op::kFromDouble, Op::kFromInt};
    const BasicType to =
        opcode < k_i2b ? type_of_letter(info.pushes[0]) : kTypesInOpcodeOrder[5 + after(opcode, k_i2b)];
    stack_.consume({kBySource[after(opcode, k_i2l) / 3], to}, 1);
    stack_.produce(to);
  }

  void compare(const Bytecode& bytecode) {
    const BasicType type = type_of_letter(bytecode.info().pops[0]);
    const bool nan_is_greater = bytecode.opcode() == k_fcmpg || bytecode.opcode() == k_dcmpg;
    const Bytecode test(bytes_, bytecode.next_bci());
    if (!optimizes_ || !within(test.opcode(), k_ifeq, k_ifle) || blocks_.is_jump_target(test.bci())) {
      stack_.consume({Op::kCompare, type, 0, nan_is_greater ? uint8_t{Form::kUnordered} : uint8_t{0}}, 2);
      return stack_.produce(kInt);
    }
    const int condition = after(test.opcode(), k_ifeq);
    const bool takes_nan =
        type != kLong && holds(static_cast<Condition>(condition), nan_is_greater ? 1 : -1, 0);
    next_ = test.next_bci();
    branch(test, type, condition, takes_nan ? Form::kUnordered : 0);
  }

  void branch_on_zero(const Bytecode& bytecode, BasicType type, int condition) {
    stack_.push_constant(type, 0);
    branch(bytecode, type, condition);
  }

  void branch(const Bytecode& bytecode, BasicType type, int condition, int form_flags = 0) {
    stack_.settle(2);
    if (bring_constant_last()) condition = static_cast<int>(mirrored(static_cast<Condition>(condition)));
    stack_.consume({Op::kBranch, type, 0, static_cast<uint8_t>(condition | form_flags | Form::kConstant)}, 2);
    code_.set_target(blocks_.label_of(bytecode.branch_target()));
  }

  void jump_to(Bci target) {
    next_ = std::nullopt;
    // A return needs no jump to it, and its value no move.
    if (optimizes_ && is_return(Bytecode(bytes_, target).opcode())) return add_return();
    stack_.settle();
    const CodeBuilder::Label label = blocks_.label_of(target);
    if (optimizes_ && code_.is_bound(label)) return code_.add_loop_closing_goto(label);
    code_.add_goto(label);
  }

  void switch_on(const SwitchTable& table) {
    stack_.settle(1);
    stack_.consume({table.is_dense() ? Op::kTableSwitch : Op::kLookupSwitch, kInt}, 1);
    std::vector<CodeBuilder::Case> cases;
    for (size_t i = 0; i < table.size(); ++i)
      cases.push_back({table[i].key, blocks_.label_of(table[i].target())});
    cases.push_back({0, blocks_.label_of(table.default_target())});
    code_.set_cases(cases);
  }

  void access_field(const Bytecode& bytecode) {
    const BasicType type = basic_type_of(pool_.member_ref(bytecode.pool_index()).descriptor.c_str()[0]);
    switch (bytecode.opcode()) {
      case k_getstatic: return add_throwing({Op::kUnlinked, type}, 0, type);
      case k_putstatic: return add_throwing({Op::kUnlinked, type}, 1);
      case k_getfield: return add_throwing({Op::kUnlinked, type}, 1, type);
      default: return add_throwing({Op::kUnlinked, type, 0, Form::kConstant}, 2);
    }
  }

  void invoke(const Bytecode& bytecode) {
    const CpIndex index = bytecode.pool_index();
    const bool is_dynamic = bytecode.opcode() == k_invokedynamic;
    const bool has_receiver = !is_dynamic && bytecode.opcode() != k_invokestatic;
    const Symbol descriptor =
        is_dynamic ? pool_.dynamic(index).descriptor : pool_.member_ref(index).descriptor;
    const BasicType result = computational_type(return_type(descriptor.view()).type);
    add_throwing({Op::kUnlinked, result, 0, has_receiver ? uint8_t{Form::kReceiver} : uint8_t{0}},
                 parameter_count(descriptor.view()) + (has_receiver ? 1 : 0), result);
  }

  bool optimizes_;  // That skips some bytecodes, and with them their probes.
  Bytes bytes_;
  const ConstantPool& pool_;
  BlockQueue blocks_;
  Bci bci_{};
  std::optional<Bci> next_;  // Nothing once the block has ended.
};

}  // namespace

SlotCode* translate(const MethodSignature& method, const Code& bytecode, const ConstantPool& pool,
                    Arena& arena) {
  return Translator(method, bytecode, pool, arena).run(bytecode);
}

SlotCode* translate_single(const MethodSignature& method, const Instruction& operation, const Code* bytecode,
                           Arena& arena) {
  return SingleTranslator(method, arena).run(operation, bytecode);
}

}  // namespace cortado
