#include "gc/heap.h"

#include <atomic>
#include <utility>

#include "gc/allocator.h"
#include "gc/collector.h"
#include "gc/generations.h"
#include "gc/heap_sizes.h"
#include "gc/object_slots.h"
#include "gc/reference_processor.h"
#include "gc/sizing_policy.h"
#include "support/flags.h"
#include "support/format.h"
#include "support/os.h"

namespace cortado {
namespace {

// -XX:StressGcEvery.
class Stress {
 public:
  bool is_on() const { return period_ != 0; }

  bool fails_allocation() {
    if (!is_on() || (allocations_.fetch_add(1, std::memory_order_relaxed) + 1) % period_ != 0) return false;
    is_due_.store(true, std::memory_order_relaxed);
    return true;
  }

  std::optional<Collection> take_due_collection() {
    if (!is_due_.exchange(false, std::memory_order_relaxed)) return std::nullopt;
    return ++collections_ % kCollectionsPerFull == 0 ? Collection::kFull : Collection::kYoung;
  }

 private:
  static constexpr uint64_t kCollectionsPerFull = 8;

  uint32_t period_ = flags().StressGcEvery;
  std::atomic<uint64_t> allocations_{0};
  std::atomic<bool> is_due_{false};
  uint64_t collections_ = 0;
};

}  // namespace

struct Heap::Parts {
  Parts(std::unique_ptr<Generations> reserved, const HeapSizes& chosen, GcClient& client)
      : sizes(chosen),
        generations(std::move(reserved)),
        policy(*generations, sizes),
        allocator(*generations, policy, flags().UseTLAB && !stress.is_on()),
        collector(*generations, policy, references, client),
        initial_eden(generations->eden().capacity()) {}

  HeapSizes sizes;
  std::unique_ptr<Generations> generations;
  Stress stress;
  SizingPolicy policy;
  Allocator allocator;
  ReferenceProcessor references;
  Collector collector;
  size_t initial_eden;
};

std::unique_ptr<Heap> Heap::create(GcClient& client, std::string& error) {
  const std::optional<HeapSizes> sizes = choose_heap_sizes(flags(), physical_memory(), error);
  if (!sizes.has_value()) return nullptr;
  if (std::unique_ptr<Generations> generations = Generations::reserve(*sizes)) {
    auto parts = std::make_unique<Parts>(std::move(generations), *sizes, client);
    if (parts->collector.is_usable()) return std::unique_ptr<Heap>(new Heap(std::move(parts)));
  }
  error = fmt::format("Could not reserve enough space for {}KB object heap; try a smaller -Xmx",
                      sizes->max / KiB);
  return nullptr;
}

Heap::Heap(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Heap::~Heap() = default;

std::byte* Heap::try_allocate(Tlab& tlab, size_t size) {
  if (parts_->stress.fails_allocation()) return nullptr;
  parts_->collector.on_eden_use();
  return parts_->allocator.allocate(tlab, size);
}

void Heap::retire(Tlab& tlab) { Allocator::retire(tlab); }

std::byte* Heap::collect_and_allocate(Tlab& tlab, size_t size, const CollectionRequest& request) {
  Allocator& allocator = parts_->allocator;
  Collector& collector = parts_->collector;
  if (const std::optional<Collection> due = parts_->stress.take_due_collection()) collect(*due, request);
  // Another thread may have collected while this one waited to stop the world.
  if (std::byte* memory = allocator.allocate(tlab, size)) return memory;

  const auto allocate_unless_exhausted = [&] {
    return parts_->policy.is_exhausted() ? nullptr : allocator.allocate(tlab, size);
  };
  if (allocator.is_too_large_for_eden(size)) {
    collector.collect_fully(request, size, Effort::kRoutine);
  } else if (collector.collect_young(request, size) == Collection::kYoung) {
    if (std::byte* memory = allocator.allocate(tlab, size)) return memory;
  }
  if (std::byte* memory = allocate_unless_exhausted()) return memory;
  collector.collect_fully(request, size, Effort::kLastResort);
  return allocate_unless_exhausted();
}

void Heap::collect(Collection collection, const CollectionRequest& request) {
  if (collection == Collection::kYoung) {
    parts_->collector.collect_young(request, 0);
  } else {
    parts_->collector.collect_fully(request, 0,
                                    request.clears_soft_references ? Effort::kLastResort : Effort::kThorough);
  }
}

void Heap::enable_reference_processing(Class& reference, Class& soft_reference) {
  parts_->references.enable(reference, soft_reference);
}

bool Heap::has_pending_references() const { return parts_->references.has_pending(); }

Object* Heap::take_pending_references() { return parts_->references.take_pending(); }

void Heap::for_each_object(FunctionRef<void(Object*)> action) const {
  for (const Space* space : parts_->generations->spaces_by_address()) {
    for (std::byte* address = space->start(); address < space->top();) {
      // What an allocation buffer has left unused is zero, and no header is.
      const bool is_unused = header_of(object_at(address)) == 0;
      address = is_unused ? address + kObjectAlignment
                          : walk_objects(address, address + 1,
                                         [&](Object* object, const Class&, size_t) { action(object); });
    }
  }
}

OldContents Heap::old_contents() const {
  Generations& generations = *parts_->generations;
  CHECK(generations.young_used() == 0);
  const Space& old = generations.old();
  return {old.used_range(),
          generations.object_starts().memory_for({old.start(), align_up(old.used(), kCardSize)})};
}

std::optional<OldContents> Heap::claim_old(size_t size) {
  constexpr size_t kLeastHeapPerByte = 8;
  Space& old = parts_->generations->old();
  const size_t capacity = align_up(size, kHugePageSize);
  const size_t room = parts_->sizes.max - parts_->generations->young_capacity();
  if (size > room / kLeastHeapPerByte || capacity > room) return std::nullopt;
  old.resize(std::max(old.capacity(), capacity));
  if (old.claim(size, size).empty()) return std::nullopt;
  old.note_mapped();
  return old_contents();
}

// The generations trade memory, so each limit is what holds now. Together they make the largest heap.
HeapUsage Heap::usage() const {
  const HeapSizes& sizes = parts_->sizes;
  Generations& generations = *parts_->generations;
  const Space& eden = generations.eden();
  const Space& old = generations.old();
  const size_t survivors = generations.young_capacity() - eden.capacity();
  return {
      .eden = {parts_->initial_eden, eden.used(), eden.capacity(), eden.capacity()},
      .survivor = {sizes.initial_young - parts_->initial_eden, generations.from().used(), survivors,
                   survivors},
      .old = {sizes.initial - sizes.initial_young, old.used(), old.capacity(),
              sizes.max - generations.young_capacity()},
  };
}

HeapBounds Heap::bounds() const {
  const auto of = [](const Space& space) {
    return SpaceBounds{space.start(), space.used(), space.capacity()};
  };
  Generations& generations = *parts_->generations;
  return {of(generations.eden()), of(generations.from()), of(generations.to()), of(generations.old())};
}

CollectorTotals Heap::totals(Collection collection) const { return parts_->collector.totals(collection); }

}  // namespace cortado
