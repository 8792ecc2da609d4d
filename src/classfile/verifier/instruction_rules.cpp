// The rules of instructions that name no field or method (JVMS 4.10.1.9). Those without a case of
// their own are checked from their row in opcodes.def.
#include "classfile/descriptor.h"
#include "classfile/verifier/method_verifier.h"
#include "support/symbols.h"

namespace cortado {
namespace {

using enum Opcode;
using enum VerificationType::Kind;

// The letter that opcodes.def uses for any reference.
constexpr char kReferenceLetter = 'A';

VerificationType type_of_letter(char letter) { return VerificationType::of_primitive(basic_type_of(letter)); }

bool is_between(Opcode opcode, Opcode first, Opcode last) { return opcode >= first && opcode <= last; }

Symbol array_of(Symbol component, SymbolOwner& symbols) {
  const bool is_array = component.view().starts_with('[');
  return symbols.intern(is_array ? fmt::format("[{}", component) : fmt::format("[L{};", component));
}

}  // namespace

Result<void> MethodVerifier::check_instruction(Bytecode bytecode) {
  const Opcode opcode = bytecode.opcode();
  const OpcodeInfo& info = opcode_info(opcode);
  switch (opcode) {
    case k_aconst_null: return frame_.push(kNull);
    case k_ldc:
    case k_ldc_w:
    case k_ldc2_w: return check_constant(bytecode);
    case k_jsr:
    case k_jsr_w:
    case k_ret: return context_.reject("Subroutines cannot be checked against stack maps");
    case k_getstatic:
    case k_putstatic:
    case k_getfield:
    case k_putfield: return check_field_access(bytecode);
    case k_new: return check_new(bytecode);
    case k_newarray:
    case k_anewarray:
    case k_multianewarray: return check_new_array(bytecode);
    case k_arraylength: TRY(pop_array("")); return frame_.push(kInt);
    case k_athrow: TRY(frame_.pop(VerificationType(sym::java_lang_Throwable))); return {};
    case k_checkcast:
    case k_instanceof: {
      const VerificationType named(TRY(class_operand(bytecode)));
      TRY(frame_.pop(VerificationType(sym::java_lang_Object)));
      return frame_.push(opcode == k_checkcast ? named : kInt);
    }
    default: break;
  }
  if (info.reads_local() || info.writes_local()) return check_local_access(bytecode);
  if (is_invoke(opcode)) return check_call(bytecode);
  if (is_return(opcode)) return check_return(info);
  if (is_between(opcode, k_pop, k_swap)) return frame_.shuffle(info.pops, info.pushes);
  if (is_between(opcode, k_iaload, k_saload) || is_between(opcode, k_iastore, k_sastore))
    return check_array_access(bytecode);

  TRY(apply_stack_effect(info));
  if (info.is_branch()) return check_jump(bytecode.branch_offset());
  if (info.is_switch()) return check_switch(bytecode);
  return {};
}

Result<void> MethodVerifier::apply_stack_effect(const OpcodeInfo& info) {
  for (size_t i = info.pops.size(); i-- > 0;) {
    TRY(info.pops[i] == kReferenceLetter ? frame_.pop_reference() : frame_.pop(type_of_letter(info.pops[i])));
  }
  for (const char letter : info.pushes) TRY(frame_.push(type_of_letter(letter)));
  return {};
}

Result<void> MethodVerifier::check_local_access(Bytecode bytecode) {
  const OpcodeInfo& info = bytecode.info();
  const uint16_t slot = bytecode.local_index();
  if (!info.reads_local()) {
    const char letter = info.pops[0];
    return frame_.set_local(
        slot, TRY(letter == kReferenceLetter ? frame_.pop_reference() : frame_.pop(type_of_letter(letter))));
  }
  const bool is_increment = info.writes_local();
  const char letter = is_increment ? 'I' : info.pushes[0];
  const VerificationType type = TRY(frame_.local(slot));
  if (letter == kReferenceLetter ? !type.is_reference() : type != type_of_letter(letter)) {
    return context_.reject("Bad local variable type: local {} holds {}", slot, type.to_string());
  }
  return is_increment ? Result<void>() : frame_.push(type);
}

Result<void> MethodVerifier::check_constant(Bytecode bytecode) {
  const CpIndex index = bytecode.pool_index();
  VerificationType type;
  switch (pool_.tag(index)) {
    case CpTag::kInteger: type = kInt; break;
    case CpTag::kFloat: type = kFloat; break;
    case CpTag::kLong: type = kLong; break;
    case CpTag::kDouble: type = kDouble; break;
    case CpTag::kString: type = VerificationType(sym::java_lang_String); break;
    case CpTag::kClass: type = VerificationType(sym::java_lang_Class); break;
    case CpTag::kMethodType: type = VerificationType(sym::java_lang_invoke_MethodType); break;
    case CpTag::kMethodHandle: type = VerificationType(sym::java_lang_invoke_MethodHandle); break;
    case CpTag::kDynamic: type = context_.types_of_member(index).result; break;
    default: return context_.reject("Constant pool entry {} is not loadable", index);
  }
  if (type.takes_two_slots() != (bytecode.opcode() == k_ldc2_w)) {
    return context_.reject("Constant pool entry {} is of the wrong size", index);
  }
  return frame_.push(type);
}

// Pops null or an array. Unless empty, `element_letters` lists how its element descriptor may start.
Result<VerificationType> MethodVerifier::pop_array(std::string_view element_letters) {
  const VerificationType array = TRY(frame_.pop_any());
  if (array == kNull) return array;
  if (!array.is_array()) return frame_.reject_operand(array, "an array");
  if (!element_letters.empty() && element_letters.find(array.name().view()[1]) == std::string_view::npos) {
    return frame_.reject_operand(array, "an array of this instruction's element type");
  }
  return array;
}

Result<void> MethodVerifier::check_array_access(Bytecode bytecode) {
  // In the order of both the loads and the stores.
  constexpr std::string_view kElementLetters[] = {"I", "J", "F", "D", "L[", "BZ", "C", "S"};
  const bool is_store = bytecode.opcode() >= k_iastore;
  const std::string_view letters = kElementLetters[static_cast<int>(bytecode.opcode()) -
                                                   static_cast<int>(is_store ? k_iastore : k_iaload)];
  const bool holds_references = letters[0] == 'L';

  // Whether a reference suits the array is for aastore to test when it runs.
  if (is_store)
    TRY(frame_.pop(holds_references ? VerificationType(sym::java_lang_Object) : type_of_letter(letters[0])));
  TRY(frame_.pop(kInt));
  const VerificationType array = TRY(pop_array(letters));
  if (is_store) return {};
  if (!holds_references) return frame_.push(type_of_letter(letters[0]));
  return frame_.push(array == kNull
                         ? array
                         : VerificationType::of_descriptor(array.name().view().substr(1), context_.symbols));
}

Result<void> MethodVerifier::check_return(const OpcodeInfo& info) {
  const VerificationType result = method_types_.result;
  const char letter = info.pops.empty() ? 'V' : info.pops[0];
  if (letter == kReferenceLetter ? !result.is_reference() : result != type_of_letter(letter)) {
    return context_.reject("Wrong return instruction for the method's type");
  }
  if (letter != 'V') {
    TRY(frame_.pop(result));
  } else if (frame_.this_is_uninitialized() && context_.method->name == sym::init) {
    return context_.reject("Constructor must call super() or this() before return");
  }
  return {};
}

Result<Symbol> MethodVerifier::class_operand(Bytecode bytecode) {
  const CpIndex index = bytecode.pool_index();
  if (!pool_.has(index, CpTag::kClass))
    return context_.reject("Constant pool entry {} is not a class", index);
  return pool_.class_name(index);
}

Result<void> MethodVerifier::check_new(Bytecode bytecode) {
  if (TRY(class_operand(bytecode)).view().starts_with('['))
    return context_.reject("Illegal use of new on an array type");
  // An object from an earlier turn of a loop would pass for initialised along with the new one.
  const VerificationType fresh = VerificationType::uninitialized(bytecode.bci());
  if (frame_.is_on_stack(fresh))
    return context_.reject("An earlier object of this instruction is still uninitialized");
  frame_.replace(fresh, kTop);
  return frame_.push(fresh);
}

Result<void> MethodVerifier::check_new_array(Bytecode bytecode) {
  Symbol array;
  uint32_t lengths = 1;
  if (bytecode.opcode() == k_newarray) {
    if (!is_primitive(bytecode.element_type()))
      return context_.reject("Illegal primitive array type {}", bytecode.byte_at(1));
    array = Symbol::intern(std::string{'[', descriptor_char(bytecode.element_type())});
  } else if (bytecode.opcode() == k_anewarray) {
    array = array_of(TRY(class_operand(bytecode)), context_.symbols);
  } else {
    array = TRY(class_operand(bytecode));
    lengths = bytecode.dimensions();
  }
  const uint32_t dimensions = array_dimensions(array.view());
  if (lengths == 0 || lengths > dimensions || dimensions > kMaxArrayDimensions) {
    return context_.reject("Illegal number of array dimensions");
  }
  for (uint32_t i = 0; i < lengths; ++i) TRY(frame_.pop(kInt));
  return frame_.push(VerificationType(array));
}

}  // namespace cortado
