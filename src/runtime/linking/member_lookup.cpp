#include "runtime/linking/member_lookup.h"

#include <algorithm>

#include "object/loader_data.h"
#include "runtime/loading/class_linkage.h"
#include "support/symbols.h"

namespace cortado {
namespace {

bool may_declare_signature_polymorphic(const Class& cls) {
  return cls.name == sym::java_lang_invoke_MethodHandle || cls.name == sym::java_lang_invoke_VarHandle;
}

// Visits each superinterface once, however many paths lead to it.
class InterfaceSearch {
 public:
  InterfaceSearch(Symbol name, Symbol descriptor) : name_(name), descriptor_(descriptor) {}

  void search_above(const Class& cls) {
    for (const Class* interface : cls.interfaces) {
      if (std::ranges::find(visited_, interface) != visited_.end()) continue;
      visited_.push_back(interface);
      Method* method = interface->linkage->methods.find(name_, descriptor_);
      if (method != nullptr && !method->flags.has_any(kAccPrivate | kAccStatic)) {
        add(*method);
      } else {
        search_above(*interface);
      }
    }
  }

  std::vector<Method*> most_specific() && { return std::move(found_); }

 private:
  void add(Method& method) {
    const Class& holder = *method.holder;
    if (std::ranges::any_of(found_,
                            [&](const Method* other) { return other->holder->is_subtype_of(holder); })) {
      return;
    }
    std::erase_if(found_, [&](const Method* other) { return holder.is_subtype_of(*other->holder); });
    found_.push_back(&method);
  }

  Symbol name_;
  Symbol descriptor_;
  std::vector<const Class*> visited_;
  std::vector<Method*> found_;
};

// Resolution may choose any candidate, but must prefer a default method that has no rival.
Method* lookup_in_superinterfaces(Class& cls, Symbol name, Symbol descriptor) {
  const std::vector<Method*> candidates = maximally_specific_methods(cls, name, descriptor);
  if (candidates.empty()) return nullptr;
  const auto concrete =
      std::ranges::find_if(candidates, [](const Method* method) { return !method->flags.is_abstract(); });
  return concrete != candidates.end() ? *concrete : candidates.front();
}

}  // namespace

Field* lookup_field(Class& cls, Symbol name, Symbol descriptor) {
  for (const Class* each = &cls; each != nullptr; each = each->super) {
    if (Field* declared = each->linkage->fields.find(name, descriptor)) return declared;
    for (Class* interface : each->interfaces) {
      if (Field* inherited = lookup_field(*interface, name, descriptor)) return inherited;
    }
  }
  return nullptr;
}

Method* lookup_method(Class& cls, Symbol name, Symbol descriptor) {
  for (const Class* each = &cls; each != nullptr; each = each->super) {
    if (Method* declared = each->linkage->methods.find(name, descriptor)) return declared;
  }
  return lookup_in_superinterfaces(cls, name, descriptor);
}

Method* lookup_interface_method(Class& interface, Symbol name, Symbol descriptor) {
  if (Method* declared = interface.linkage->methods.find(name, descriptor)) return declared;
  Method* of_object = interface.super->linkage->methods.find(name, descriptor);
  if (of_object != nullptr && of_object->flags.is_public() && !of_object->flags.is_static()) return of_object;
  return lookup_in_superinterfaces(interface, name, descriptor);
}

bool is_signature_polymorphic(const Method& method) {
  return method.handle_intrinsic != HandleIntrinsic::kNone ||
         (method.flags.has_all(kAccNative | kAccVarargs) &&
          may_declare_signature_polymorphic(*method.holder) &&
          method.descriptor.view().starts_with("([Ljava/lang/Object;)"));
}

Method* lookup_signature_polymorphic(Class& cls, Symbol name) {
  for (const Class* each = &cls; each != nullptr; each = each->super) {
    if (!may_declare_signature_polymorphic(*each)) continue;
    Method* method = each->find_method(name);
    if (method == nullptr || !is_signature_polymorphic(*method)) return nullptr;
    // The subclasses of VarHandle implement each access mode in an ordinary method of the same name.
    for (const Class* below = &cls; below != each; below = below->super) {
      if (below->find_method(name) != nullptr) return nullptr;
    }
    return method;
  }
  return nullptr;
}

std::vector<Method*> maximally_specific_methods(Class& cls, Symbol name, Symbol descriptor) {
  InterfaceSearch search(name, descriptor);
  for (const Class* each = &cls; each != nullptr; each = each->super) search.search_above(*each);
  return std::move(search).most_specific();
}

}  // namespace cortado
