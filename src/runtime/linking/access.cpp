#include "runtime/linking/access.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "runtime/linking/resolution.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/modules/modules.h"
#include "runtime/threads/monitors.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

std::string describe(Thread& thread, const Module& module) {
  if (module.is_named()) return fmt::format("module {}", module.name);
  return fmt::format("unnamed module @0x{:08x}", identity_hash(thread, module.object.get()));
}

Thrown raise_hidden_by_module(Thread& thread, const Class& accessor, const Class& target) {
  const std::string from = describe(thread, module_of(accessor));
  const std::string to = describe(thread, module_of(target));
  const std::string reason = module_of(accessor).can_read(module_of(target))
                                 ? fmt::format("{} does not export {} to {}", to,
                                               to_binary_name(target.linkage->package->name.view()), from)
                                 : fmt::format("{} does not read {}", from, to);
  return raisef(thread, Throwable::kIllegalAccessError,
                "class {} (in {}) cannot access class {} (in {}) because {}", external_name(accessor), from,
                external_name(target), to, reason);
}

bool can_access_protected(const Class& accessor, const Class& referenced, const Class& holder,
                          bool is_static) {
  if (!accessor.is_subtype_of(holder)) return false;
  return is_static || accessor.is_subtype_of(referenced) || referenced.is_subtype_of(accessor);
}

std::string_view access_word(AccessFlags flags) {
  if (flags.is_private()) return "private ";
  return flags.is_protected() ? "protected " : "";
}

bool lists_nest_member(const Class& host, const Class& cls) {
  return host.file != nullptr && std::ranges::any_of(host.file->nest_members, [&](CpIndex member) {
           return host.file->pool.class_name(member) == cls.name;
         });
}

Result<Class*> find_nest_host(Thread& thread, Class& cls) {
  if (cls.file->nest_host == kNoCpIndex) return &cls;
  const Result<Class*> resolved = resolve_class(thread, cls, cls.file->nest_host);
  if (!resolved.ok()) {
    if (is_instance_of(decode(thread.pending_exception), Throwable::kVirtualMachineError)) return Thrown{};
    thread.take_exception();
    return &cls;
  }
  Class* host = resolved.value();
  return same_runtime_package(*host, cls) && lists_nest_member(*host, cls) ? host : &cls;
}

}  // namespace

bool same_runtime_package(const Class& one, const Class& other) {
  return one.linkage->package == other.linkage->package;
}

// An array class has the package of its element type and is public if that is, so it needs no case.
bool can_access_class(const Class& accessor, const Class& target) {
  if (same_runtime_package(accessor, target) || accessor.linkage->is_magic_accessor) return true;
  const Module& module = module_of(accessor);
  const Package& package = *target.linkage->package;
  return target.flags.is_public() && module.can_read(package.module) && package.is_exported_to(module);
}

Result<void> check_class_access(Thread& thread, const Class& accessor, const Class& target) {
  if (can_access_class(accessor, target)) return {};
  if (target.is_array()) return check_class_access(thread, accessor, *target.component);
  if (target.flags.is_public()) return raise_hidden_by_module(thread, accessor, target);
  return raisef(thread, Throwable::kIllegalAccessError, "failed to access class {} from class {} ({})",
                external_name(target), external_name(accessor), describe_origins(target, accessor));
}

Result<bool> can_access_member(Thread& thread, Class& accessor, Class& referenced, Class& holder,
                               AccessFlags member_flags) {
  if (member_flags.is_public() || &accessor == &holder || accessor.linkage->is_magic_accessor) return true;
  if (member_flags.is_private()) return are_nestmates(thread, accessor, holder);
  return same_runtime_package(accessor, holder) ||
         (member_flags.is_protected() &&
          can_access_protected(accessor, referenced, holder, member_flags.is_static()));
}

Result<void> check_field_access(Thread& thread, Class& accessor, Class& referenced, Field& field) {
  if (TRY(can_access_member(thread, accessor, referenced, *field.holder, field.flags))) return {};
  return raisef(thread, Throwable::kIllegalAccessError, "class {} tried to access {}field {}.{} ({})",
                external_name(accessor), access_word(field.flags), external_name(*field.holder), field.name,
                describe_origins(accessor, *field.holder));
}

Result<void> check_method_access(Thread& thread, Class& accessor, Class& referenced, Method& method) {
  if (referenced.is_array() && method.name == sym::clone) return {};
  if (TRY(can_access_member(thread, accessor, referenced, *method.holder, method.flags))) return {};
  return raisef(thread, Throwable::kIllegalAccessError, "class {} tried to access {}{}method '{}' ({})",
                external_name(accessor), method.flags.is_abstract() ? "abstract " : "",
                access_word(method.flags), describe_method(method),
                describe_origins(accessor, *method.holder));
}

Result<Class*> nest_host(Thread& thread, Class& cls) {
  Class* known = cls.linkage->nest_host.load(std::memory_order_acquire);
  if (known != nullptr) return known;
  Class* host = TRY(find_nest_host(thread, cls));
  return cls.linkage->nest_host.compare_exchange_strong(known, host) ? host : known;
}

Result<bool> are_nestmates(Thread& thread, Class& one, Class& other) {
  const Class* host = TRY(nest_host(thread, one));
  return host == TRY(nest_host(thread, other));
}

}  // namespace cortado
