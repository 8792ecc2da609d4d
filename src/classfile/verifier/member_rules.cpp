// The rules of field accesses and calls (JVMS 4.10.1.8 and 4.10.1.9).
#include <algorithm>

#include "classfile/verifier/method_verifier.h"
#include "support/symbols.h"

namespace cortado {

using enum Opcode;
using enum VerificationType::Kind;

Result<void> MethodVerifier::check_field_access(Bytecode bytecode) {
  const CpIndex index = bytecode.pool_index();
  if (!pool_.has(index, CpTag::kFieldref))
    return context_.reject("Constant pool entry {} is not a field", index);
  const MemberRef field = pool_.member_ref(index);
  const VerificationType holder(pool_.class_name(field.holder));
  if (holder.is_array()) return context_.reject("Array type {} has no fields", holder.to_string());

  const Opcode opcode = bytecode.opcode();
  const VerificationType type = context_.types_of_member(index).result;
  const bool is_store = opcode == k_putstatic || opcode == k_putfield;
  if (is_store) TRY(frame_.pop(type));
  if (opcode == k_getfield || opcode == k_putfield) {
    VerificationType receiver = TRY(frame_.pop_any());
    // A constructor may set its own class's fields before it calls super().
    if (receiver == kUninitializedThis && is_store && holder == context_.this_type &&
        context_.file.find_field(field.name, field.descriptor) != nullptr) {
      receiver = holder;
    }
    if (!TRY(context_.is_assignable(receiver, holder)))
      return frame_.reject_operand(receiver, holder.to_string());
    TRY(check_protected_access(field, receiver));
  }
  return is_store ? Result<void>() : frame_.push(type);
}

Result<void> MethodVerifier::check_protected_access(const MemberRef& member, VerificationType receiver) {
  const VerificationType holder(pool_.class_name(member.holder));
  if (receiver == context_.this_type || receiver == kNull || holder == context_.this_type ||
      holder.is_array())
    return {};
  // An array's clone() is public.
  if (receiver.is_array() && member.name == sym::clone) return {};
  if (!context_.hierarchy.is_protected_in_other_package(holder.name(), member.name, member.descriptor))
    return {};
  // Every class passes for an interface, which must not open Object's protected methods to one.
  if (receiver.name() != sym::java_lang_Object && TRY(context_.is_assignable(receiver, context_.this_type)))
    return {};
  return context_.reject("Bad access to protected member {}.{} of {}", holder.name(), member.name,
                         receiver.to_string());
}

Result<void> MethodVerifier::check_call_operands(Bytecode bytecode) {
  const Opcode opcode = bytecode.opcode();
  const CpIndex index = bytecode.pool_index();
  CpTag expected = CpTag::kMethodref;
  if (opcode == k_invokedynamic) {
    expected = CpTag::kInvokeDynamic;
  } else if (opcode == k_invokeinterface ||
             (opcode != k_invokevirtual && context_.file.major_version >= kJava8Version &&
              pool_.has(index, CpTag::kInterfaceMethodref))) {
    expected = CpTag::kInterfaceMethodref;
  }
  if (!pool_.has(index, expected))
    return context_.reject("Constant pool entry {} is of the wrong kind for this call", index);

  if (opcode == k_invokeinterface || opcode == k_invokedynamic) {
    const uint32_t count =
        opcode == k_invokeinterface ? context_.types_of_member(index).parameter_slots + 1 : 0;
    if (bytecode.byte_at(3) != count || bytecode.byte_at(4) != 0) {
      return context_.reject("The last two operand bytes must be {} and 0", count);
    }
  }
  const Symbol name = pool_.name_and_type(pool_.second_item(index)).name;
  if (name.view().starts_with('<') && (opcode != k_invokespecial || name != sym::init)) {
    return context_.reject("Illegal call to {}", name);
  }
  return {};
}

Result<void> MethodVerifier::check_call(Bytecode bytecode) {
  TRY(check_call_operands(bytecode));
  const Opcode opcode = bytecode.opcode();
  const CpIndex index = bytecode.pool_index();
  const DescriptorTypes& types = context_.types_of_member(index);
  for (size_t i = types.parameters.size(); i-- > 0;) TRY(frame_.pop(types.parameters[i]));

  if (opcode != k_invokestatic && opcode != k_invokedynamic) {
    const MemberRef method = pool_.member_ref(index);
    if (method.name == sym::init) return check_constructor_call(bytecode, method);
    if (opcode == k_invokespecial) {
      TRY(check_special_holder(index));
      TRY(frame_.pop(context_.this_type));
    } else {
      const VerificationType receiver = TRY(frame_.pop(VerificationType(pool_.class_name(method.holder))));
      if (opcode == k_invokevirtual) TRY(check_protected_access(method, receiver));
    }
  }
  return types.result == kTop ? Result<void>() : frame_.push(types.result);
}

// JVMS 4.9.2: invokespecial names this class, a superclass or a direct superinterface.
Result<void> MethodVerifier::check_special_holder(CpIndex method) {
  const ClassFile& file = context_.file;
  const Symbol holder = pool_.class_name(pool_.first_item(method));
  const auto is_holder = [&](CpIndex index) { return pool_.class_name(index) == holder; };
  if (holder == file.name || holder == file.super_name || std::ranges::any_of(file.interfaces, is_holder))
    return {};
  if (pool_.has(method, CpTag::kMethodref) &&
      TRY(context_.is_assignable(context_.this_type, VerificationType(holder))))
    return {};
  return context_.reject("{} is neither a superclass nor a direct superinterface", holder);
}

Result<void> MethodVerifier::check_constructor_call(Bytecode bytecode, const MemberRef& constructor) {
  const Symbol holder = pool_.class_name(constructor.holder);
  const VerificationType receiver = TRY(frame_.pop_any());
  if (!receiver.is_uninitialized()) return frame_.reject_operand(receiver, "an uninitialized object");

  const bool is_this = receiver == kUninitializedThis;
  // A stack map may name a `new` that lies ahead, whose operand is not checked yet.
  const Symbol created =
      is_this ? context_.file.name : TRY(class_operand(Bytecode(code_.bytes, receiver.new_bci())));
  if (holder != created && !(is_this && holder == context_.file.super_name)) {
    return context_.reject("Call to a constructor of {} on an instance of {}", holder, created);
  }
  if (!is_this) TRY(check_protected_access(constructor, VerificationType(created)));

  frame_.replace(receiver, VerificationType(created));
  // A constructor that throws leaves the object neither fresh nor finished. Fitting the handlers to
  // the locals both before and after the call keeps them from using it.
  TRY(check_handlers(bytecode.bci()));
  if (is_this) frame_.mark_this_initialized();
  return {};
}

}  // namespace cortado
