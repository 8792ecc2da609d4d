#include "runtime/linking/linking.h"

#include <vector>

#include "classfile/descriptor.h"
#include "runtime/execution/execution.h"
#include "runtime/linking/verification.h"
#include "runtime/loading/loader_constraints.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/observer.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

bool is_linked(const Class& cls) { return cls.state.load(std::memory_order_acquire) != ClassState::kLoaded; }

Result<void> link_supertype(Thread& thread, Class& supertype) {
  if (is_linked(supertype)) return {};
  TRY(thread.check_stack());
  return link_class(thread, supertype);
}

Result<void> constrain_override(Thread& thread, const Method& method, const Method& overridden) {
  const Class& cls = *method.holder;
  const Class& super = *overridden.holder;
  const Symbol disputed = constrain_descriptor(method.descriptor, *cls.loader, *super.loader);
  if (!disputed) return {};
  return raisef(
      thread, Throwable::kLinkageError,
      "loader constraint violation for class {0}: when selecting overriding method '{1}' the class "
      "loader {2} of the selected method's type {0} and the class loader {3} for its super type {4} have "
      "different Class objects for the type {5} used in the signature ({6})",
      external_name(cls), describe_method(method), describe_loader(*cls.loader),
      describe_loader(*super.loader), external_name(super), to_binary_name(disputed.view()),
      describe_origins(cls, super));
}

// The vtable has existed since the class was defined; now its overrides take effect (JVMS 5.4.2).
Result<void> prepare_overrides(Thread& thread, Class& cls) {
  if (cls.super == nullptr || cls.is_interface()) return {};
  std::vector<Method*> overridden;
  for (size_t slot = 0; slot < cls.super->vtable_length; ++slot) {
    Method* inherited = cls.super->vtable()[slot];
    if (cls.vtable()[slot] == inherited) continue;
    TRY(constrain_override(thread, *cls.vtable()[slot], *inherited));
    overridden.push_back(inherited);
  }
  if (!overridden.empty()) note_overridden(thread, overridden);
  return {};
}

}  // namespace

// Takes no lock: each step may be repeated, so racing threads both do the work.
Result<void> link_class(Thread& thread, Class& cls) {
  if (is_linked(cls)) return {};
  if (cls.super != nullptr) TRY(link_supertype(thread, *cls.super));
  for (Class* interface : cls.interfaces) TRY(link_supertype(thread, *interface));
  const int64_t start = observed_nanos();
  TRY(verify(thread, cls));
  TRY(prepare_overrides(thread, cls));
  ClassState loaded = ClassState::kLoaded;
  cls.state.compare_exchange_strong(loaded, ClassState::kLinked);
  notify(&Observer::on_class_phase, ClassPhase::kLink, cls, start);
  return {};
}

}  // namespace cortado
