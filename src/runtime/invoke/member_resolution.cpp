#include "runtime/invoke/member_resolution.h"

#include <algorithm>

#include "runtime/invoke/handle_intrinsics.h"
#include "runtime/linking/access.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/loading/loader_constraints.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

bool suits_referenced_class(const MemberQuery& query) {
  return query.kind !=
         (query.referenced.is_interface() ? ReferenceKind::kInvokeVirtual : ReferenceKind::kInvokeInterface);
}

Method* find_method(const MemberQuery& query) {
  Class& cls = query.referenced;
  if (query.name == sym::clinit) return nullptr;
  if (query.name == sym::init) return cls.find_method(query.name, query.descriptor);
  if (cls.is_interface()) return lookup_interface_method(cls, query.name, query.descriptor);
  // For the polymorphic methods that are not intrinsics, the library makes invokers instead.
  if (const Method* declared = lookup_signature_polymorphic(cls, query.name)) {
    return handle_intrinsic_for(*declared, query.descriptor);
  }
  return lookup_method(cls, query.name, query.descriptor);
}

Result<void> check_special_call(Thread& thread, const MemberQuery& query, Method& method,
                                const Class* caller) {
  Class& referenced = query.referenced;
  if (caller != nullptr && caller != &referenced && referenced.is_interface() &&
      std::ranges::count(caller->interfaces, &referenced) == 0) {
    return raisef(thread, Throwable::kIncompatibleClassChangeError,
                  "Interface method reference: '{}', is in an indirect superinterface of {}",
                  describe_method(referenced, query.name, query.descriptor), external_name(*caller));
  }
  if (method.flags.is_abstract())
    return raisef(thread, Throwable::kAbstractMethodError, "'{}'", describe_method(method));
  return {};
}

Result<void> check_call(Thread& thread, const MemberQuery& query, Method& method,
                        const QueryContext& context) {
  if (context.caller != nullptr) {
    TRY(check_method_access(thread, *context.caller, query.referenced, method));
    if (context.constrains_loaders) TRY(add_loader_constraints(thread, *context.caller, method));
  }
  if (method.flags.is_static() != (query.kind == ReferenceKind::kInvokeStatic)) {
    return raisef(thread, Throwable::kIncompatibleClassChangeError, "{} method '{}'",
                  method.flags.is_static() ? "Expecting non-static" : "Expected static",
                  describe_method(method));
  }
  if (query.kind == ReferenceKind::kInvokeSpecial)
    return check_special_call(thread, query, method, context.caller);
  return {};
}

}  // namespace

Result<Method*> resolve_handle_method(Thread& thread, const MemberQuery& query, const QueryContext& context) {
  Class& referenced = query.referenced;
  if (referenced.file != nullptr) TRY(link_class(thread, referenced));
  Method* method = suits_referenced_class(query) ? find_method(query) : nullptr;
  if (method != nullptr) {
    TRY(check_call(thread, query, *method, context));
    return method;
  }
  if (context.is_speculative) return nullptr;
  if (!suits_referenced_class(query)) {
    return raisef(thread, Throwable::kIncompatibleClassChangeError, "Found {} {}, but {} was expected",
                  referenced.is_interface() ? "interface" : "class", external_name(referenced),
                  referenced.is_interface() ? "class" : "interface");
  }
  return raisef(thread, Throwable::kNoSuchMethodError, "'{}'",
                describe_method(referenced, query.name, query.descriptor));
}

Result<Field*> resolve_handle_field(Thread& thread, const MemberQuery& query, const QueryContext& context) {
  if (query.referenced.file != nullptr) TRY(link_class(thread, query.referenced));
  Field* field = lookup_field(query.referenced, query.name, query.descriptor);
  if (field == nullptr) {
    if (context.is_speculative) return nullptr;
    return raise(thread, Throwable::kNoSuchFieldError, query.name.view());
  }
  if (context.caller != nullptr && context.constrains_loaders)
    TRY(add_loader_constraints(thread, *context.caller, *field));
  return field;
}

}  // namespace cortado
