#include "object/loader_data.h"

#include <array>
#include <span>
#include <utility>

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

void YoungLoaders::add(LoaderData& loader) {
  if (!std::exchange(loader.is_listed_, true)) loader.next_young_ = first_.exchange(&loader);
}

void YoungLoaders::visit_roots(RootVisitor& visitor) {
  for (LoaderData* next = first_.exchange(nullptr); next != nullptr;) {
    LoaderData& loader = *next;
    next = loader.next_young_;
    loader.is_listed_ = false;
    loader.visit_roots(visitor, Collection::kYoung);  // Which lists it again if need be.
  }
}

LoaderData::LoaderData(YoungLoaders* young_loaders)
    : arena_(Arena::Sharing::kShared, &metaspace()), young_loaders_(young_loaders) {}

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
  if (young_loaders_ != nullptr) young_loaders_->add(*this);
  return cell;
}

void LoaderData::visit_roots(RootVisitor& visitor, Collection collection) {
  bool has_young = false;
  for (RootBlock* block = roots_; block != nullptr; block = block->next) {
    if (collection == Collection::kYoung && !block->may_hold_young) continue;
    block->may_hold_young = false;
    for (HeapRef& cell : std::span(block->cells).first(block->count)) {
      visitor.visit(&cell);
      block->may_hold_young = block->may_hold_young || visitor.is_young(cell);
    }
    has_young = has_young || block->may_hold_young;
  }
  if (has_young && young_loaders_ != nullptr) young_loaders_->add(*this);
}

}  // namespace cortado
