#include "object/class.h"

#include "object/class_group.h"
#include "object/interface_walk.h"
#include "object/method_area.h"
#include "support/event_counter.h"

namespace cortado {
namespace {

EventCounter subtype_cache_misses{"subtype_cache_misses",
                                  "Subtype checks that a class's lookup cache could not answer"};

bool extends(const Class& cls, const Class& ancestor) {
  for (const Class* each = &cls; each != nullptr; each = each->super) {
    if (each == &ancestor) return true;
  }
  return false;
}

bool implements(const Class& cls, const Class& interface) {
  using enum InterfaceWalk::Next;
  const auto look_at = [&](const Class& above) {
    if (&above == &interface) return kStop;
    const auto known = above.lookup_cache.load(std::memory_order_acquire)->find(low_address(&interface));
    if (!known) return kGoAbove;
    return *known != 0 ? kStop : kSkipAbove;
  };
  InterfaceWalk walk;
  for (const Class* each = &cls; each != nullptr; each = each->super) {
    if (walk.above(*each, look_at)) return true;
  }
  return false;
}

// The rules of JVMS 6.5, checkcast.
bool derive_subtype(const Class& cls, const Class& other) {
  if (&cls == &other) return true;
  if (other.is_array()) return cls.is_array() && cls.component->is_subtype_of(*other.component);
  return other.is_interface() ? implements(cls, other) : extends(cls, other);
}

template <typename Member>
Member* find_member(std::span<Member> members, Symbol name, Symbol descriptor) {
  for (Member& member : members) {
    if (member.name == name && (!descriptor || member.descriptor == descriptor)) return &member;
  }
  return nullptr;
}

}  // namespace

bool Class::is_secondary_subtype_of(const Class& other) const {
  if (is_primitive()) return this == &other;
  const uint32_t key = low_address(&other);
  if (const auto known = lookup_cache.load(std::memory_order_acquire)->find(key)) return *known != 0;
  subtype_cache_misses.add();
  const bool answer = derive_subtype(*this, other);
  LookupCache::insert(lookup_cache, group->arena(), key, answer ? 1 : 0);
  return answer;
}

// Every other key belongs to a supertype, which lives at least as long.
void Class::forget_unreached_types() const {
  lookup_cache.load()->remove_if([](uint32_t key, uint32_t answer) {
    return answer == 0 && !from_low_address<Class>(key)->group->is_reached;
  });
}

Field* Class::find_field(Symbol field_name, Symbol descriptor) const {
  return find_member(fields, field_name, descriptor);
}

Method* Class::find_method(Symbol method_name, Symbol descriptor) const {
  return find_member(methods, method_name, descriptor);
}

}  // namespace cortado
