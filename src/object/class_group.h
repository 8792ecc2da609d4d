// Classes that are unloaded together, and what they own in the method area: an arena, symbols and roots.
//
// A loader's classes are one group, but a hidden class that is not strong is a group by itself.
// Invariant: metadata points into another unloadable group only if one of its own group's roots keeps
//            that alive, or runtime/unloading clears the pointer.
#pragma once

#include <atomic>
#include <mutex>

#include "object/class.h"
#include "object/ref.h"
#include "object/roots.h"
#include "support/arena.h"
#include "support/symbol.h"

namespace cortado {

class ClassGroup;

// The groups whose roots may be young, so that a young collection's cost does not grow with the others.
class YoungGroups {
 public:
  // Both need a stopped world.
  void visit_roots(RootVisitor& visitor);
  void remove_unreached();

 private:
  friend class ClassGroup;

  void add(ClassGroup& group);
  template <typename Action>
  void take_each(Action action);

  std::atomic<ClassGroup*> first_{nullptr};
};

class ClassGroup {
 public:
  enum class Lifetime : uint8_t { kPermanent, kUnloadable };

  explicit ClassGroup(Lifetime lifetime = Lifetime::kPermanent, YoungGroups* young_groups = nullptr);

  bool is_unloadable() const { return lifetime_ == Lifetime::kUnloadable; }
  bool may_outlive(const ClassGroup& other) const { return other.is_unloadable() && &other != this; }

  // Thread-safe, zero-filled and at low addresses.
  Arena& arena() { return arena_; }
  SymbolOwner& symbols() { return is_unloadable() ? symbols_ : SymbolOwner::permanent(); }

  // A root that lives as long as the group and is never written again. Machine code reads it.
  HeapRef* new_root(Ref<Object> object);
  void visit_roots(RootVisitor& visitor, Collection collection);
  void keep_loaded(const Class& cls);

  // Any class in the arena, even one whose definition then fails.
  void add(Class& cls);
  template <typename Action>
  void for_each_class(Action action) const {
    for (Class* cls = newest_class_; cls != nullptr; cls = cls->next_in_group) action(*cls);
  }

  // False only within a full collection: until marking reaches the group, or else until it is unloaded.
  std::atomic<bool> is_reached{true};
  // While a hidden class is defined, when no object refers to it yet.
  bool is_pinned = false;

 private:
  friend class YoungGroups;
  struct RootBlock;

  Lifetime lifetime_;
  bool is_listed_ = false;
  Arena arena_;
  SymbolOwner symbols_;
  std::atomic<Class*> newest_class_{nullptr};
  std::mutex roots_mutex_;
  RootBlock* roots_ = nullptr;
  YoungGroups* young_groups_;
  ClassGroup* next_young_ = nullptr;
};

}  // namespace cortado
