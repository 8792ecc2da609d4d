#include "runtime/linking/member_lookup.h"

#include <algorithm>

#include "object/interface_walk.h"
#include "object/loader_data.h"
#include "runtime/loading/class_linkage.h"
#include "support/symbols.h"

namespace cortado {
namespace {

using Next = InterfaceWalk::Next;

bool may_declare_signature_polymorphic(const Class& cls) {
  return cls.name == sym::java_lang_invoke_MethodHandle || cls.name == sym::java_lang_invoke_VarHandle;
}

class InterfaceSearch {
 public:
  InterfaceSearch(Symbol name, Symbol descriptor) : name_(name), descriptor_(descriptor) {}

  void search_above(const Class& cls) {
    walk_.above(cls, [&](const Class& interface) {
      Method* method = interface.linkage->methods.find(name_, descriptor_);
      if (method == nullptr || method->flags.has_any(kAccPrivate | kAccStatic)) return Next::kGoAbove;
      add(*method);
      return Next::kSkipAbove;
    });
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
  InterfaceWalk walk_;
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
  Field* found = cls.linkage->fields.find(name, descriptor);
  if (found != nullptr) return found;
  const auto look_in = [&](const Class& holder) {
    found = holder.linkage->fields.find(name, descriptor);
    return found != nullptr ? Next::kStop : Next::kGoAbove;
  };
  InterfaceWalk walk;
  for (const Class* each = &cls; !walk.above(*each, look_in) && each->super != nullptr; each = each->super) {
    if (look_in(*each->super) == Next::kStop) break;
  }
  return found;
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
