#include "runtime/linking/vtable.h"

#include "runtime/loading/class_linkage.h"
#include "support/symbols.h"

namespace cortado {
namespace {

bool is_virtual(const Method& method) {
  return !method.flags.has_any(kAccStatic | kAccPrivate) && method.name != sym::init &&
         method.name != sym::clinit;
}

bool can_override_from(const Package* package, const Method& method) {
  return !method.flags.is_package_private() || method.holder->linkage->package == package;
}

// Overriding is transitive, so it is enough to override any method that ever held the slot.
bool overrides_slot(const Package* package, Class& super, size_t slot) {
  for (Class* cls = &super; cls != nullptr && slot < cls->vtable_length; cls = cls->super) {
    if (can_override_from(package, *cls->vtable()[slot])) return true;
  }
  return false;
}

void override_inherited(VtablePlan& plan, Class& super, const ClassLinkage& linkage) {
  for (size_t slot = 0; slot < super.vtable_length; ++slot) {
    const Method& inherited = *super.vtable()[slot];
    Method* own = linkage.methods.find(inherited.name, inherited.descriptor);
    if (own == nullptr || !is_virtual(*own) || !overrides_slot(linkage.package, super, slot)) continue;
    if (inherited.flags.is_final() && can_override_from(linkage.package, inherited)) {
      plan.overridden_final = &inherited;
    }
    plan.entries[slot] = own;
    // A package-private method needs a slot of its own too: a subclass in another package may
    // override the inherited method without overriding this one.
    if (!own->flags.is_package_private()) own->vtable_index = static_cast<int32_t>(slot);
  }
}

}  // namespace

VtablePlan plan_vtable(Class* super, const ClassLinkage& linkage, std::span<Method> methods) {
  VtablePlan plan;
  if (super != nullptr) {
    plan.entries.reserve(super->vtable_length + methods.size());
    plan.entries.assign(super->vtable().begin(), super->vtable().end());
    override_inherited(plan, *super, linkage);
  }
  for (Method& method : methods) {
    if (method.vtable_index != Method::kNoVtableIndex || !is_virtual(method)) continue;
    method.vtable_index = static_cast<int32_t>(plan.entries.size());
    plan.entries.push_back(&method);
  }
  return plan;
}

}  // namespace cortado
