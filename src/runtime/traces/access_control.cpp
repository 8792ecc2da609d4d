#include "runtime/traces/access_control.h"

#include <algorithm>
#include <span>

#include "runtime/execution/frame.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/loading/mirrors.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

constinit KnownClass controller{"java/security/AccessController"};
constinit KnownClass domain_class{"java/security/ProtectionDomain"};
constinit KnownClass context_class{"java/security/AccessControlContext"};
constinit KnownField<ObjectArray> domains_field{context_class, "context"};
constinit KnownField<Object> privileged_context_field{context_class, "privilegedContext"};
constinit KnownField<bool> is_privileged_field{context_class, "isPrivileged"};
constinit KnownField<bool> is_authorized_field{context_class, "isAuthorized"};
constinit KnownField<Object> inherited_field{known::thread, "inheritedAccessControlContext"};

struct StackDomains {
  std::span<HeapRef> domains;  // Distinct, and on the handle stack.
  bool is_privileged = false;
  Handle<Object> restriction;  // The context that doPrivileged was given.
};

// The parameters of AccessController.executePrivileged, which it keeps alive for our sake.
constexpr uint32_t kContextParameter = 1;
constexpr uint32_t kCallerParameter = 2;

Ref<Object> parameter_of(const Frame& frame, const Activation& activation, uint32_t index) {
  if (frame.compiled() == nullptr) return Value::from_bits(frame.slot(index)).as_ref();
  const uint32_t slot = frame.compiled()->scopes[activation.scope].first_slot + index;
  const std::span<const SlotLocation> locations = frame.compiled()->locations_of(frame.site());
  const auto location = std::ranges::find(locations, slot, &SlotLocation::slot);
  CHECK(location != locations.end());
  return Value::from_bits(frame.value_at(*location)).as_ref();
}

StackDomains find_domains(Thread& thread) {
  StackDomains found;
  found.restriction = thread.root(Ref<Object>());
  HeapRef* const first = thread.handle_top;
  const auto add_domain_of = [&](const Class& cls) {
    const Ref<Object> domain = protection_domain_of(cls);
    if (domain && std::find(first, thread.handle_top, domain.compressed()) == thread.handle_top)
      thread.root(domain);
  };
  for_each_frame(thread, [&](const Frame& frame) {
    for (Activation activation = frame.innermost();; activation = frame.caller_of(activation)) {
      const Method& method = *activation.method;
      if (method.holder == controller.if_loaded() && method.name.view() == "executePrivileged") {
        found.is_privileged = true;
        *found.restriction.cell() = parameter_of(frame, activation, kContextParameter).compressed();
        const Ref<Mirror> caller = parameter_of(frame, activation, kCallerParameter).as<Mirror>();
        if (caller) add_domain_of(*caller->mirrored());
        return false;
      }
      add_domain_of(*method.holder);
      if (activation.scope == 0) return true;
    }
  });
  found.domains = {first, thread.handle_top};
  return found;
}

Result<Ref<ObjectArray>> new_domain_array(Thread& thread, std::span<const HeapRef> domains) {
  if (domains.empty()) return nullptr;
  const auto count = static_cast<int32_t>(domains.size());
  const Ref<ObjectArray> array = TRY(new_object_array(thread, *TRY(domain_class.load(thread)), count));
  for (int32_t index = 0; index < count; ++index) array->store(index, decode(domains[index]));
  return array;
}

}  // namespace

Result<Ref<Object>> stack_access_control_context(Thread& thread) {
  const HandleScope scope(thread);
  const StackDomains found = find_domains(thread);
  if (found.domains.empty() && found.is_privileged && !found.restriction) return nullptr;

  const Handle<ObjectArray> domains = thread.root(TRY(new_domain_array(thread, found.domains)));
  const Ref<Object> context = TRY(new_instance(thread, *TRY(context_class.initialize(thread))));
  domains_field.set(context, domains.get());
  privileged_context_field.set(context, found.restriction.get());
  is_privileged_field.set(context, found.is_privileged);
  is_authorized_field.set(context, true);
  return context;
}

Ref<Object> inherited_access_control_context(Thread& thread) {
  return inherited_field.get(decode(thread.java_thread));
}

}  // namespace cortado
