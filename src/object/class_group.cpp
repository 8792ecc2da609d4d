#include "object/class_group.h"

#include <array>
#include <span>
#include <utility>

#include "object/method_area.h"

namespace cortado {

// Cells are written once, so a block whose objects are all old stays so until it gains a cell.
struct ClassGroup::RootBlock {
  static constexpr size_t kCapacity = 60;

  RootBlock* next = nullptr;
  uint32_t count = 0;
  bool may_hold_young = false;
  // Ends a young collection's walk, which would otherwise touch pages all over a start-up image.
  bool later_may_hold_young = false;
  std::array<HeapRef, kCapacity> cells{};
};

void YoungGroups::add(ClassGroup& group) {
  if (!std::exchange(group.is_listed_, true)) group.next_young_ = first_.exchange(&group);
}

template <typename Action>
void YoungGroups::take_each(Action action) {
  for (ClassGroup* next = first_.exchange(nullptr); next != nullptr;) {
    ClassGroup& group = *next;
    next = group.next_young_;
    group.is_listed_ = false;
    action(group);
  }
}

void YoungGroups::visit_roots(RootVisitor& visitor) {
  // A visit lists the group again if need be.
  take_each([&](ClassGroup& group) { group.visit_roots(visitor, Collection::kYoung); });
}

void YoungGroups::remove_unreached() {
  take_each([this](ClassGroup& group) {
    if (group.is_reached) add(group);
  });
}

ClassGroup::ClassGroup(Lifetime lifetime, YoungGroups* young_groups)
    : lifetime_(lifetime), arena_(Arena::Sharing::kShared, &metaspace()), young_groups_(young_groups) {}

void ClassGroup::add(Class& cls) { cls.next_in_group = newest_class_.exchange(&cls); }

void ClassGroup::keep_loaded(const Class& cls) {
  if (may_outlive(*cls.group)) new_root(cls.mirror());
}

HeapRef* ClassGroup::new_root(Ref<Object> object) {
  const std::lock_guard guard(roots_mutex_);
  if (roots_ == nullptr || roots_->count == RootBlock::kCapacity) {
    auto* block = arena_.make<RootBlock>();
    block->next = roots_;
    block->later_may_hold_young =
        roots_ != nullptr && (roots_->may_hold_young || roots_->later_may_hold_young);
    roots_ = block;
  }
  HeapRef* cell = &roots_->cells[roots_->count++];
  *cell = object.compressed();
  roots_->may_hold_young = true;
  if (young_groups_ != nullptr) young_groups_->add(*this);
  return cell;
}

void ClassGroup::visit_roots(RootVisitor& visitor, Collection collection) {
  const RootBlock* last_young = nullptr;
  for (RootBlock* block = roots_; block != nullptr; block = block->next) {
    if (collection == Collection::kFull || block->may_hold_young) {
      block->may_hold_young = false;
      for (HeapRef& cell : std::span(block->cells).first(block->count)) {
        visitor.visit(&cell);
        block->may_hold_young = block->may_hold_young || visitor.is_young(cell);
      }
    }
    if (block->may_hold_young) last_young = block;
    if (!std::exchange(block->later_may_hold_young, false) && collection == Collection::kYoung) break;
  }
  if (last_young == nullptr) return;
  for (RootBlock* block = roots_; block != last_young; block = block->next)
    block->later_may_hold_young = true;
  if (young_groups_ != nullptr) young_groups_->add(*this);
}

}  // namespace cortado
