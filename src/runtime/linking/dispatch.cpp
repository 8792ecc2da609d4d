#include "runtime/linking/dispatch.h"

#include <algorithm>
#include <vector>

#include "classfile/descriptor.h"
#include "object/loader_data.h"
#include "object/method_area.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/loader_constraints.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/throwables.h"
#include "support/event_counter.h"

namespace cortado {
namespace {

EventCounter interface_cache_misses{"interface_cache_misses",
                                    "Interface calls that a class's lookup cache could not answer"};

template <typename T>
T* find_in(const std::atomic<LookupCache*>& cache, const void* key) {
  return from_low_address<T>(cache.load(std::memory_order_acquire)->find(low_address(key)).value_or(0));
}

// The nearest declaration that has none of the `excluded` flags.
Method* find_in_superclasses(const Class& cls, const Method& like, uint16_t excluded) {
  for (const Class* each = &cls; each != nullptr; each = each->super) {
    Method* method = each->linkage->methods.find(like.name, like.descriptor);
    if (method != nullptr && !method->flags.has_any(excluded)) return method;
  }
  return nullptr;
}

// The last step of selection. Gives the resolved method itself if no default applies.
Result<Method*> select_default_method(Thread& thread, Class& cls, Method& resolved) {
  std::vector<Method*> defaults = maximally_specific_methods(cls, resolved.name, resolved.descriptor);
  std::erase_if(defaults, [](const Method* method) { return method->flags.is_abstract(); });
  if (defaults.size() == 1) return defaults.front();
  if (defaults.empty()) return raise_abstract_method(thread, resolved, &cls);
  std::string message = "Conflicting default methods:";
  for (const Method* method : defaults) message += fmt::format(" {}.{}", method->holder->name, method->name);
  return raise(thread, Throwable::kIncompatibleClassChangeError, message);
}

// JVMS 5.4.2 asks for this when the class is prepared, but no call can go wrong before this one.
Result<void> constrain_implementation(Thread& thread, const Method& resolved, const Method& selected) {
  const Class& interface = *resolved.holder;
  const Class& holder = *selected.holder;
  const Symbol disputed = constrain_descriptor(resolved.descriptor, *interface.loader, *holder.loader);
  if (!disputed) return {};
  return raisef(
      thread, Throwable::kLinkageError,
      "loader constraint violation: when selecting method '{}' the class loader {} for super interface "
      "{}, and the class loader {} of the selected method's {}, {} have different Class objects for the "
      "type {} used in the signature ({})",
      describe_method(resolved), describe_loader(*interface.loader), external_name(interface),
      describe_loader(*holder.loader), kind_name(holder), external_name(holder),
      to_binary_name(disputed.view()), describe_origins(interface, holder));
}

Result<Method*> select_implementation(Thread& thread, Class& receiver, Method& resolved) {
  if (resolved.flags.is_private()) return &resolved;
  Method* selected = find_in_superclasses(receiver, resolved, kAccStatic | kAccPrivate);
  if (selected == nullptr) selected = TRY(select_default_method(thread, receiver, resolved));
  if (!selected->flags.is_public()) {
    return raisef(thread, Throwable::kIllegalAccessError, "'{}'",
                  describe_method(receiver, resolved.name, resolved.descriptor));
  }
  if (selected->flags.is_abstract()) return raise_abstract_method(thread, resolved, &receiver);
  TRY(constrain_implementation(thread, resolved, *selected));
  return selected;
}

Thrown raise_wrong_receiver(Thread& thread, const Class& receiver, const InterfaceSelector& selector) {
  if (selector.is_special) {
    return raisef(thread, Throwable::kIllegalAccessError,
                  "Receiver class {} must be the current class or a subtype of interface {}",
                  external_name(receiver), external_name(*selector.interface));
  }
  return raisef(thread, Throwable::kIncompatibleClassChangeError,
                "Class {} does not implement the requested interface {}", external_name(receiver),
                external_name(*selector.interface));
}

}  // namespace

InterfaceSelector& selector_for(Class& interface, Method& method) {
  std::atomic<LookupCache*>& selectors = interface.linkage->selectors;
  if (auto* known = find_in<InterfaceSelector>(selectors, &method)) return *known;
  Arena& arena = interface.group->arena();
  const auto* made = arena.make<InterfaceSelector>(&interface, &method);
  // Of racing insertions the first stays.
  LookupCache::insert(selectors, arena, low_address(&method), low_address(made));
  return *find_in<InterfaceSelector>(selectors, &method);
}

Result<Method*> select_interface_method(Thread& thread, Class& receiver, InterfaceSelector& selector) {
  if (auto* known = find_in<Method>(receiver.lookup_cache, &selector)) return known;
  interface_cache_misses.add();
  if (!receiver.is_subtype_of(*selector.interface)) return raise_wrong_receiver(thread, receiver, selector);
  Method* selected =
      selector.is_special ? selector.method : TRY(select_implementation(thread, receiver, *selector.method));
  Method* first = nullptr;
  if (!selector.first_selected.compare_exchange_strong(first, selected) && first != selected)
    selector.has_selected_others = true;
  LookupCache::insert(receiver.lookup_cache, receiver.group->arena(), low_address(&selector),
                      low_address(selected));
  return selected;
}

void forget_unreached_selections(const Class& interface) {
  interface.linkage->selectors.load()->for_each([](uint32_t /*method*/, uint32_t selector) {
    std::atomic<Method*>& first = from_low_address<InterfaceSelector>(selector)->first_selected;
    if (first != nullptr && !first.load()->holder->group->is_reached) first = nullptr;
  });
}

Result<Method*> select_method(Thread& thread, Class& receiver, Method& method) {
  if (method.vtable_index != Method::kNoVtableIndex) {
    Method* selected = receiver.vtable()[method.vtable_index];
    if (selected->flags.is_abstract()) return raise_abstract_method(thread, method, &receiver);
    return selected;
  }
  if (!method.holder->is_interface() || method.flags.is_static()) return &method;
  return select_interface_method(thread, receiver, selector_for(*method.holder, method));
}

Result<Method*> select_special_method(Thread& thread, Class& start, Method& resolved) {
  Method* selected =
      resolved.holder == &start ? &resolved : find_in_superclasses(start, resolved, kAccStatic);
  // An interface inherits only the public methods of Object.
  if (selected == nullptr ||
      (start.is_interface() && selected->holder != &start && !selected->flags.is_public())) {
    return select_default_method(thread, start, resolved);
  }
  if (selected->flags.is_abstract()) return raise_abstract_method(thread, *selected, nullptr);
  return selected;
}

Thrown raise_abstract_method(Thread& thread, Method& method, Class* receiver) {
  if (receiver == nullptr)
    return raisef(thread, Throwable::kAbstractMethodError, "'{}'", describe_method(method));
  return raisef(thread, Throwable::kAbstractMethodError,
                "Receiver class {} does not define or inherit an implementation of the resolved method "
                "'{}{} {}({})' of {} {}.",
                external_name(*receiver), method.flags.is_abstract() ? "abstract " : "",
                to_source_type_name(return_type(method.descriptor.view()).text), method.name,
                describe_parameters(method.descriptor), kind_name(*method.holder),
                external_name(*method.holder));
}

}  // namespace cortado
