#include "object/loader_data.h"

#include <array>
#include <span>

#include "object/method_area.h"

namespace cortado {

// Cells are written once, so a block whose objects are all old stays so until it gains a cell.
struct LoaderData::RootBlock {
  static constexpr size_t kCapacity = 60;

  RootBlock* next = nullptr;
  uint32_t count = 0;
  bool may_hold_young = false;
  std::array<HeapRef, kCapacity> cells{};
};

LoaderData::LoaderData() : arena_(Arena::Sharing::kShared, &metaspace()) {}

HeapRef* LoaderData::new_root(Ref<Object> object) {
  const std::lock_guard guard(roots_mutex_);
  if (roots_ == nullptr || roots_->count == RootBlock::kCapacity) {
    auto* block = arena_.make<RootBlock>();
    block->next = roots_;
    roots_ = block;
  }
  HeapRef* cell = &roots_->cells[roots_->count++];
  *cell = object.compressed();
  roots_->may_hold_young = true;
  return cell;
}

void LoaderData::visit_roots(RootVisitor& visitor, Collection collection) {
  for (RootBlock* block = roots_; block != nullptr; block = block->next) {
    if (collection == Collection::kYoung && !block->may_hold_young) continue;
    block->may_hold_young = false;
    for (HeapRef& cell : std::span(block->cells).first(block->count)) {
      visitor.visit(&cell);
      block->may_hold_young = block->may_hold_young || visitor.is_young(cell);
    }
  }
}

}  // namespace cortado
