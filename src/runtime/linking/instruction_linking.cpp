// What each field and call instruction checks and selects once its reference is resolved (JVMS 6.5).
#include "runtime/invoke/dynamic_linking.h"
#include "runtime/linking/dispatch.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/linking/resolution.h"
#include "runtime/linking/resolution_cache.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

using Kind = CallTarget::Kind;

// Of a member reference that has been resolved.
Class& referenced_class(Class& owner, CpIndex index) {
  return *resolved_class(owner, owner.file->pool.first_item(index));
}

Result<void> check_final_update(Thread& thread, const Method& caller, const Field& field) {
  const bool is_static = field.flags.is_static();
  const char* kind = is_static ? "static" : "non-static";
  if (caller.holder != field.holder) {
    return raisef(
        thread, Throwable::kIllegalAccessError,
        "Update to {} final field {}.{} attempted from a different class ({}) than the field's declaring "
        "class",
        kind, external_name(*field.holder), field.name, external_name(*caller.holder));
  }
  const Symbol initializer = is_static ? sym::clinit : sym::init;
  if (caller.name == initializer || field.holder->file->major_version < kJava9Version) return {};
  return raisef(thread, Throwable::kIllegalAccessError,
                "Update to {} final field {}.{} attempted from a different method ({}) than the initializer "
                "method {} ",
                kind, external_name(*field.holder), field.name, caller.name, initializer);
}

Thrown raise_static_mismatch(Thread& thread, Opcode opcode, const Class& referenced, const Method& method) {
  const char* expectation = opcode == Opcode::k_invokestatic    ? "Expected static method"
                            : opcode == Opcode::k_invokevirtual ? "Expecting non-static method"
                                                                : "Expected instance not static method";
  return raisef(thread, Throwable::kIncompatibleClassChangeError, "{} '{}'", expectation,
                describe_method(referenced, method.name, method.descriptor));
}

template <typename Linker>
Result<CallTarget> link_once(Thread& thread, Class& owner, CallSiteSlot slot, Linker link) {
  return *TRY(resolve_once<CallTarget>(thread, owner, slot, [&]() -> Result<CallTarget*> {
    return owner.group->arena().make<CallTarget>(TRY(link()));
  }));
}

Result<CallTarget> link_special(Thread& thread, Class& owner, Class& referenced, Method& resolved) {
  if (resolved.name == sym::init) {
    if (resolved.holder == &referenced) return CallTarget{Kind::kDirect, &resolved};
    return raisef(thread, Throwable::kNoSuchMethodError, "{}: method '{}' not found",
                  external_name(referenced), describe_method(referenced, resolved.name, resolved.descriptor));
  }
  // Whichever superclass a super call names, the search starts at the nearest.
  const bool is_super_call =
      !referenced.is_interface() && &referenced != &owner && owner.is_subtype_of(referenced);
  Class& start = is_super_call ? *owner.super : referenced;
  Method* selected = TRY(select_special_method(thread, start, resolved));
  if (!owner.is_interface()) return CallTarget{Kind::kDirect, selected};
  // The verifier lets any object pass for an interface, so a selector has to check the receiver.
  return CallTarget{Kind::kInterface, selected,
                    owner.group->arena().make<InterfaceSelector>(&owner, selected, true)};
}

CallTarget link_virtual(const Class& referenced, Method& resolved) {
  if (resolved.holder->is_interface()) {
    return {Kind::kInterface, &resolved, &selector_for(*resolved.holder, resolved)};
  }
  const bool has_one_target =
      resolved.flags.has_any(kAccPrivate | kAccFinal) || referenced.is_array() || referenced.flags.is_final();
  return {has_one_target ? Kind::kDirect : Kind::kVirtual, &resolved};
}

}  // namespace

Result<Field*> link_field_access(Thread& thread, Method& caller, Opcode opcode, CpIndex index) {
  Class& owner = *caller.holder;
  Field* field = TRY(resolve_field(thread, owner, index));
  const bool expects_static = opcode == Opcode::k_getstatic || opcode == Opcode::k_putstatic;
  if (field->flags.is_static() != expects_static) {
    return raisef(thread, Throwable::kIncompatibleClassChangeError, "Expected {} field {}.{}",
                  expects_static ? "static" : "non-static", external_name(referenced_class(owner, index)),
                  field->name);
  }
  const bool is_update = opcode == Opcode::k_putstatic || opcode == Opcode::k_putfield;
  if (is_update && field->flags.is_final()) TRY(check_final_update(thread, caller, *field));
  return field;
}

Result<CallTarget> link_call(Thread& thread, Method& caller, Opcode opcode, CpIndex index, Bci bci) {
  Class& owner = *caller.holder;
  if (opcode == Opcode::k_invokedynamic) {
    return link_once(thread, owner, CallSiteSlot(caller, bci),
                     [&] { return link_dynamic_call_site(thread, owner, index); });
  }
  Method& resolved = *TRY(resolve_method(thread, owner, index));
  Class& referenced = referenced_class(owner, index);
  if (resolved.flags.is_static() != (opcode == Opcode::k_invokestatic)) {
    return raise_static_mismatch(thread, opcode, referenced, resolved);
  }
  if (resolved.flags.is_native() && is_signature_polymorphic(resolved)) {
    return link_once(thread, owner, CallSiteSlot(owner, index), [&] {
      return link_polymorphic_call(thread, owner, resolved, owner.file->pool.member_ref(index).descriptor);
    });
  }
  switch (opcode) {
    case Opcode::k_invokestatic: return CallTarget{Kind::kDirect, &resolved};
    case Opcode::k_invokespecial: return link_special(thread, owner, referenced, resolved);
    case Opcode::k_invokevirtual: return link_virtual(referenced, resolved);
    // Even a private or final method goes through a selector, which checks the receiver's type.
    case Opcode::k_invokeinterface:
      return CallTarget{Kind::kInterface, &resolved, &selector_for(referenced, resolved)};
    default: UNREACHABLE();
  }
}

}  // namespace cortado
