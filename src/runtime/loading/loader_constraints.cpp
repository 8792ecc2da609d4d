#include "runtime/loading/loader_constraints.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "classfile/descriptor.h"
#include "runtime/loading/loader_tables.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/throwables.h"
#include "support/image_memory.h"

namespace cortado {
namespace {

// Loaders that must all see the same class for one name.
struct Constraint {
  bool binds(const LoaderData& loader) const { return std::ranges::find(loaders, &loader) != loaders.end(); }

  const Class* cls = nullptr;  // Null while none of them has loaded it.
  std::vector<const LoaderData*> loaders;
};

struct ConstrainedName {
  SymbolOwner owner;                    // Of the name, which no class need have.
  std::vector<Constraint> constraints;  // They have no loader in common.
};

// Guarded by loader_tables_lock.
SAVED_IN_IMAGE Lasting<std::unordered_map<Symbol, ConstrainedName>> constrained_names;

// The position of the constraint that binds `loader`, made if there is none.
size_t constraint_for(std::vector<Constraint>& candidates, Symbol name, const LoaderData& loader) {
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (candidates[i].binds(loader)) return i;
  }
  candidates.push_back({loader.tables->classes.find(name), {&loader}});
  return candidates.size() - 1;
}

bool constrain(Symbol name, const LoaderData& one, const LoaderData& other) {
  const FutexLock::Guard guard(loader_tables_lock);
  const auto [entry, is_new] = constrained_names->try_emplace(name);
  if (is_new) entry->second.owner.intern(name.view());
  std::vector<Constraint>& candidates = entry->second.constraints;
  const size_t first = constraint_for(candidates, name, one);
  const size_t second = constraint_for(candidates, name, other);
  if (first == second) return true;

  // Merging the newer into the older keeps each new loader from copying a long list.
  Constraint& kept = candidates[std::min(first, second)];
  const auto merged = candidates.begin() + static_cast<ptrdiff_t>(std::max(first, second));
  if (kept.cls != nullptr && merged->cls != nullptr && kept.cls != merged->cls) return false;
  if (kept.cls == nullptr) kept.cls = merged->cls;
  kept.loaders.insert(kept.loaders.end(), merged->loaders.begin(), merged->loaders.end());
  candidates.erase(merged);
  return true;
}

// Returns the name of the type's element class if the loaders disagree on it.
Symbol constrain_type(std::string_view descriptor, const LoaderData& one, const LoaderData& other) {
  descriptor.remove_prefix(array_dimensions(descriptor));
  // Only the JDK's own loaders can define a java.* class, so each such name has one meaning.
  if (descriptor[0] != 'L' || descriptor.starts_with("Ljava/")) return {};
  SymbolOwner symbols;
  const Symbol name = symbols.intern(class_name_in(descriptor));
  return constrain(name, one, other) ? Symbol() : name;
}

}  // namespace

Symbol constrain_descriptor(Symbol descriptor, LoaderData& one, LoaderData& other) {
  if (&one == &other) return {};
  const std::string_view text = descriptor.view();
  if (text[0] != '(') return constrain_type(text, one, other);
  for (const TypeDescriptor parameter : Parameters(text)) {
    if (const Symbol disputed = constrain_type(parameter.text, one, other)) return disputed;
  }
  return constrain_type(return_type(text).text, one, other);
}

const Class* bind_constraint(LoaderData& loader, const Class& cls) {
  const auto candidates = constrained_names->find(cls.name);
  if (candidates == constrained_names->end()) return &cls;
  for (Constraint& constraint : candidates->second.constraints) {
    if (!constraint.binds(loader)) continue;
    if (constraint.cls == nullptr) constraint.cls = &cls;
    return constraint.cls;
  }
  return &cls;
}

void forget_unreached_constraints() {
  for (auto entry = constrained_names->begin(); entry != constrained_names->end();) {
    std::vector<Constraint>& candidates = entry->second.constraints;
    for (Constraint& constraint : candidates) {
      std::erase_if(constraint.loaders, [](const LoaderData* loader) { return !loader->is_reached; });
      if (constraint.cls != nullptr && !constraint.cls->group->is_reached) constraint.cls = nullptr;
    }
    std::erase_if(candidates, [](const Constraint& constraint) { return constraint.loaders.size() < 2; });
    entry = candidates.empty() ? constrained_names->erase(entry) : std::next(entry);
  }
}

Result<void> add_loader_constraints(Thread& thread, const Class& accessor, const Field& field) {
  const Class& holder = *field.holder;
  const Symbol disputed = constrain_descriptor(field.descriptor, *accessor.loader, *holder.loader);
  if (!disputed) return {};
  return raisef(
      thread, Throwable::kLinkageError,
      "loader constraint violation: when resolving field \"{0}\" of type {1}, the class loader {2} of "
      "the current class, {3}, and the class loader {4} for the field's defining {5}, {6}, have "
      "different Class objects for type {1} ({7})",
      field.name, to_binary_name(disputed.view()), describe_loader(*accessor.loader), external_name(accessor),
      describe_loader(*holder.loader), kind_name(holder), external_name(holder),
      describe_origins(accessor, holder));
}

Result<void> add_loader_constraints(Thread& thread, const Class& accessor, const Method& method) {
  const Class& holder = *method.holder;
  const Symbol disputed = constrain_descriptor(method.descriptor, *accessor.loader, *holder.loader);
  if (!disputed) return {};
  return raisef(
      thread, Throwable::kLinkageError,
      "loader constraint violation: when resolving method '{}' the class loader {} of the current "
      "class, {}, and the class loader {} for the method's defining class, {}, have different Class "
      "objects for the type {} used in the signature ({})",
      describe_method(method), describe_loader(*accessor.loader), accessor.name,
      describe_loader(*holder.loader), holder.name, disputed, describe_origins(accessor, holder));
}

}  // namespace cortado
