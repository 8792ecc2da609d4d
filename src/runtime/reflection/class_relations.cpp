#include "runtime/reflection/class_relations.h"

#include "runtime/linking/access.h"
#include "runtime/linking/resolution.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

// The row of cls's own InnerClasses attribute that describes it, or null.
const InnerClassInfo* own_inner_class_info(const Class& cls) {
  if (cls.file == nullptr) return nullptr;
  for (const InnerClassInfo& info : cls.file->inner_classes) {
    if (cls.file->pool.class_name(info.inner) == cls.file->name) return &info;
  }
  return nullptr;
}

// Compares names first, so that no unrelated class is loaded.
Result<bool> refers_to(Thread& thread, Class& owner, CpIndex index, const Class& expected) {
  if (index == kNoCpIndex || owner.file->pool.class_name(index) != expected.file->name) return false;
  return TRY(resolve_class(thread, owner, index)) == &expected;
}

Result<void> check_lists_inner_class(Thread& thread, Class& outer, Class& inner, bool is_member) {
  if (outer.file != nullptr) {
    for (const InnerClassInfo& info : outer.file->inner_classes) {
      const bool outer_fits =
          is_member ? TRY(refers_to(thread, outer, info.outer, outer)) : info.outer == kNoCpIndex;
      if (outer_fits && TRY(refers_to(thread, outer, info.inner, inner))) return {};
    }
  }
  return raisef(thread, Throwable::kIncompatibleClassChangeError,
                "{} and {} disagree on InnerClasses attribute", external_name(outer), external_name(inner));
}

Result<std::vector<Class*>> resolve_available(Thread& thread, Class& owner, CpIndexList indices) {
  std::vector<Class*> classes;
  for (const CpIndex index : indices) {
    if (const Result<Class*> resolved = resolve_class(thread, owner, index); resolved.ok()) {
      if (!resolved.value()->is_array()) classes.push_back(resolved.value());
      continue;
    }
    const Ref<Object> failure = thread.take_exception();
    if (is_instance_of(failure, Throwable::kVirtualMachineError)) return thread.rethrow(failure);
  }
  return classes;
}

}  // namespace

uint16_t source_modifiers(const Class& cls) {
  constexpr uint16_t kVisibility = kAccPublic | kAccProtected | kAccPrivate;
  if (cls.is_primitive()) return kAccPublic | kAccAbstract | kAccFinal;
  if (cls.is_array()) return (source_modifiers(*cls.component) & kVisibility) | kAccAbstract | kAccFinal;
  const InnerClassInfo* info = own_inner_class_info(cls);
  return (info != nullptr ? info->flags : cls.flags).bits & ~(kAccSuper | kAccModule);
}

bool is_record(const Class& cls) {
  return cls.file != nullptr && cls.file->has_record_attribute && cls.flags.is_final() &&
         cls.super->name == sym::java_lang_Record;
}

Symbol nested_simple_name(const Class& cls) {
  const InnerClassInfo* info = own_inner_class_info(cls);
  return info != nullptr ? cls.file->optional_utf8(info->name) : Symbol();
}

Result<Class*> declaring_class(Thread& thread, Class& cls) {
  const InnerClassInfo* info = own_inner_class_info(cls);
  if (info == nullptr) return nullptr;
  const bool is_member = info->outer != kNoCpIndex;
  const CpIndex outer_index = is_member ? info->outer : cls.file->enclosing_method.holder;
  if (outer_index == kNoCpIndex) return nullptr;
  Class* outer = TRY(resolve_class(thread, cls, outer_index));
  TRY(check_lists_inner_class(thread, *outer, cls, is_member));
  return is_member ? outer : nullptr;
}

Result<std::vector<Class*>> member_classes(Thread& thread, Class& cls) {
  std::vector<Class*> members;
  if (cls.file == nullptr) return members;
  for (const InnerClassInfo& info : cls.file->inner_classes) {
    if (TRY(refers_to(thread, cls, info.outer, cls)))
      members.push_back(TRY(resolve_class(thread, cls, info.inner)));
  }
  return members;
}

Result<std::vector<Class*>> nest_members(Thread& thread, Class& cls) {
  if (cls.file == nullptr) return std::vector{&cls};
  Class* host = TRY(nest_host(thread, cls));
  std::vector<Class*> members{host};
  const std::vector<Class*> listed = TRY(resolve_available(thread, *host, host->file->nest_members));
  for (Class* candidate : listed) {
    if (TRY(nest_host(thread, *candidate)) == host) members.push_back(candidate);
  }
  return members;
}

Result<std::vector<Class*>> permitted_subclasses(Thread& thread, Class& cls) {
  return resolve_available(thread, cls, cls.file != nullptr ? cls.file->permitted_subclasses : CpIndexList());
}

}  // namespace cortado
