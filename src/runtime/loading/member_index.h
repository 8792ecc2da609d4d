// Finds a field or method of one class by name and descriptor in constant time.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "support/arena.h"
#include "support/symbol.h"

namespace cortado {

template <typename Member>
class MemberIndex {
 public:
  MemberIndex() = default;
  // At most 65535 members, as in a class file.
  MemberIndex(std::span<Member> members, Arena& arena) : members_(members) {
    if (members.size() <= kScannedUpTo) return;
    mask_ = std::bit_ceil(members.size() * 3 / 2) - 1;
    slots_ = arena.make_array<uint16_t>(mask_ + 1).data();
    for (size_t i = 0; i < members.size(); ++i) {
      uint32_t slot = first_slot(members[i].name, members[i].descriptor);
      while (slots_[slot] != 0) slot = (slot + 1) & mask_;
      slots_[slot] = static_cast<uint16_t>(i + 1);
    }
  }

  Member* find(Symbol name, Symbol descriptor) const {
    if (slots_ == nullptr) {
      for (Member& member : members_) {
        if (member.name == name && member.descriptor == descriptor) return &member;
      }
      return nullptr;
    }
    for (uint32_t slot = first_slot(name, descriptor); slots_[slot] != 0; slot = (slot + 1) & mask_) {
      Member& member = members_[slots_[slot] - 1];
      if (member.name == name && member.descriptor == descriptor) return &member;
    }
    return nullptr;
  }

 private:
  static constexpr size_t kScannedUpTo = 8;

  uint32_t first_slot(Symbol name, Symbol descriptor) const {
    return (name.hash() + 31 * descriptor.hash()) & mask_;
  }

  std::span<Member> members_;
  uint16_t* slots_ = nullptr;  // A member's position plus one, or zero.
  uint32_t mask_ = 0;
};

}  // namespace cortado
