#include "classfile/verifier/verify_context.h"

#include "classfile/descriptor.h"
#include "classfile/opcodes.h"
#include "support/symbols.h"

namespace cortado {
namespace {

bool is_array(Symbol name) { return name.view().starts_with('['); }

// Null if the components are primitive.
Symbol component_name(Symbol array, SymbolOwner& symbols) {
  const std::string_view component = array.view().substr(1);
  return component.size() == 1 ? Symbol() : symbols.intern(class_name_in(component));
}

}  // namespace

VerifyContext::VerifyContext(const ClassFile& verified, ClassHierarchy& classes)
    : file(verified),
      hierarchy(classes),
      this_type(verified.name),
      types_by_pool_index_(verified.pool.size()) {}

Thrown VerifyContext::reject_formatted(Verdict::Kind kind, fmt::string_view format, fmt::format_args args) {
  verdict = {kind, fmt::format("{} in method {}.{}{}", fmt::vformat(format, args), file.name, method->name,
                               method->descriptor)};
  if (bci) {
    verdict.message += fmt::format(" at offset {}", *bci);
    const uint8_t opcode = method->code->bytes[raw(*bci)];
    if (opcode < kOpcodeCount) verdict.message += fmt::format(" ({})", kOpcodeInfos[opcode].name);
  }
  return {};
}

Result<bool> VerifyContext::is_name_assignable(Symbol from, Symbol to) {
  while (from != to && is_array(from) && is_array(to)) {
    from = component_name(from, symbols);
    to = component_name(to, symbols);
    if (!from || !to) return false;
  }
  if (from == to || to == sym::java_lang_Object) return true;
  if (is_array(to)) return false;
  if (is_array(from)) return to == sym::java_lang_Cloneable || to == sym::java_io_Serializable;
  // Any object passes for an interface; invokeinterface and checkcast test it when they run.
  if (TRY(hierarchy.is_interface(to))) return true;
  return hierarchy.is_subclass(from, to);
}

const DescriptorTypes& VerifyContext::types_of(Symbol descriptor) {
  DescriptorTypes& types = *arena_.make<DescriptorTypes>();
  std::string_view result = descriptor.view();
  if (result.starts_with('(')) {
    const auto parameters = arena_.make_array<VerificationType>(parameter_count(descriptor.view()));
    Parameters::Iterator next(descriptor.view());
    for (VerificationType& parameter : parameters) {
      parameter = VerificationType::of_descriptor((*next).text, symbols);
      types.parameter_slots += slot_count((*next).type);
      ++next;
    }
    types.parameters = parameters;
    result = next.return_type().text;
  }
  types.result = VerificationType::of_descriptor(result, symbols);
  return types;
}

const DescriptorTypes& VerifyContext::types_of_member(CpIndex index) {
  const CpIndex descriptor = file.pool.second_item(file.pool.second_item(index));
  const DescriptorTypes*& types = types_by_pool_index_[raw(descriptor)];
  if (types == nullptr) types = &types_of(file.pool.utf8(descriptor));
  return *types;
}

}  // namespace cortado
