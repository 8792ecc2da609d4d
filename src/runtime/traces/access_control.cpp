#include "runtime/traces/access_control.h"

#include <algorithm>
#include <span>

#include "runtime/execution/stack_walk.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/loading/mirrors.h"
#include "runtime/threads/thread.h"
#include "runtime/traces/callers.h"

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

StackDomains find_domains(Thread& thread) {
  StackDomains found;
  found.restriction = thread.root(Ref<Object>());
  HeapRef* const first = thread.handle_top;
  for_each_java_frame(thread, [&](const JavaFrame& frame) {
    const Method& method = *frame.method;
    if (method.holder == controller.if_loaded()) {
      found.is_privileged |= method.name.view() == "executePrivileged";
      return true;
    }
    if (found.is_privileged && is_call_plumbing(method)) return true;
    const Ref<Object> domain = protection_domain_of(*method.holder);
    if (domain && std::find(first, thread.handle_top, domain.compressed()) == thread.handle_top)
      thread.root(domain);
    // The caller of doPrivileged is the last that counts.
    return !found.is_privileged;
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
