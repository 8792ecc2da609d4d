#include "gc/compactor.h"

#include <algorithm>
#include <cstring>

#include "gc/card_table.h"
#include "gc/object_slots.h"
#include "gc/slot_filter.h"
#include "gc/streaming_copy.h"
#include "support/bits.h"
#include "support/fatal_errors.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr size_t kBlockWords = MarkBitmap::kBlockWords;
constexpr size_t kRegionWords = MarkBitmap::kRegionWords;
constexpr size_t kRegionsBetweenDiscards = 16;

bool is_large_array(MarkBitmap::Extent extent) {
  if (extent.end - extent.first < 2 * kRegionWords) return false;
  const uint64_t header = header_of(object_at(word_address(extent.first)));
  return !Gap::is_gap(header) && Object::class_in(header)->is_array();
}

}  // namespace

Compactor::Compactor(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references,
                     GcClient& client, WorkerPool& workers)
    : generations_(generations),
      bitmap_(bitmap),
      references_(references),
      client_(client),
      workers_(workers),
      block_destinations_(generations.span() / kObjectAlignment / kBlockWords) {}

std::span<std::byte> Compactor::table_for(std::span<std::byte> range) const {
  return block_destinations_.memory(word_index(range.data()) / kBlockWords,
                                    range.size() / kObjectAlignment / kBlockWords);
}

void Compactor::compact(size_t tolerable_waste) {
  Space& old = generations_.old();
  dense_end_ = extend_dense_prefix(tolerable_waste);
  std::byte* const new_top = plan_destinations();
  const size_t needed = align_up(new_top, page_size()) - old.start();
  old.resize(std::max(old.capacity(), needed));
  if (old.capacity() < needed) give_up("out of native memory growing the heap to {} bytes", needed);

  client_.visit_roots(*this, Collection::kFull);
  client_.visit_weak_roots(*this, Collection::kFull);
  visit(references_.pending_root());

  regions_.clear();
  plan_regions(word_index(old.start()), dense_end_);
  for (const Space* space : generations_.spaces_by_address()) {
    plan_regions(std::max(word_index(space->start()), dense_end_), word_index(space->top()));
  }
  if (generations_.capacity() <= generations_.limit()) {
    slide_regions(regions_);
  } else {
    slide_within_limit();
  }

  clean_cards(old.used_range());
  for (Space* space : generations_.spaces_by_address()) {
    bitmap_.clear(space->used_range());
    space->clear();
  }
  old.set_top(new_top);
}

// Turns the first dead ranges into gaps, which from here on count as live.
size_t Compactor::extend_dense_prefix(size_t tolerable_waste) {
  const size_t top = word_index(generations_.old().top());
  size_t dead = bitmap_.next_unmarked(word_index(generations_.old().start()), top);
  while (true) {
    const size_t live = bitmap_.next_marked(dead, top);
    const size_t size = (live - dead) * kObjectAlignment;
    if (live == top || size > tolerable_waste) return dead;
    tolerable_waste -= size;
    set_header(object_at(word_address(dead)), Gap::header(size));
    generations_.object_starts().record(word_address(dead), size);
    bitmap_.mark(dead, live - dead);
    dead = bitmap_.next_unmarked(live, top);
  }
}

// Returns the end of the last object, once it has moved.
std::byte* Compactor::plan_destinations() {
  auto next = static_cast<uint32_t>(align_down(dense_end_, kBlockWords));
  for (const Space* space : generations_.spaces_by_address()) {
    const size_t end = align_up(word_index(space->top()), kBlockWords) / kBlockWords;
    for (size_t block = std::max(word_index(space->start()), dense_end_) / kBlockWords; block < end;
         ++block) {
      block_destinations_[block] = next;
      next += bitmap_.count_in_block(block);
    }
  }
  return word_address(next);
}

// No object crosses `first` or `end`.
void Compactor::plan_regions(size_t first, size_t end) {
  for (size_t live = bitmap_.next_marked(first, end); live < end;) {
    const MarkBitmap::Extent overhang = bitmap_.overhang(live);
    const size_t next =
        std::min<size_t>(std::max<size_t>(align_up(live + 1, kRegionWords), overhang.end), end);
    const bool is_split = next == overhang.end && is_large_array(overhang);
    const size_t objects_end = is_split ? overhang.first : next;
    if (live < objects_end) regions_.push_back({live, objects_end, live < dense_end_});
    if (is_split) plan_array(overhang);
    live = bitmap_.next_marked(next, end);
  }
}

void Compactor::plan_array(MarkBitmap::Extent array) {
  Object* object = object_at(word_address(array.first));
  const auto slot_count = static_cast<uint32_t>(slot_run(object, *object->cls()).size());
  for (size_t first = array.first; first < array.end; first += kRegionWords) {
    regions_.push_back(
        {first, std::min<size_t>(first + kRegionWords, array.end), first < dense_end_, array, slot_count});
  }
}

[[gnu::always_inline]] inline HeapRef Compactor::destination_of(HeapRef ref) const {
  const auto word = static_cast<size_t>(ref);
  return static_cast<HeapRef>(block_destinations_[word / kBlockWords] + bitmap_.count_in_block_below(word));
}

[[gnu::always_inline]] inline void Compactor::update(HeapRef& slot) const {
  if (static_cast<size_t>(slot) >= dense_end_) slot = destination_of(slot);
}

void Compactor::visit(HeapRef* slot) { update(*slot); }

void Compactor::update_run(std::span<HeapRef> run) const {
  for_slots_at_least(run, static_cast<HeapRef>(dense_end_), SIZE_MAX,
                     [this](HeapRef* slot) { *slot = destination_of(*slot); });
}

[[gnu::always_inline]] inline void Compactor::update_slots(Object* object, const Class& cls) {
  for (const ByteOffset offset : cls.ref_offsets) update(object->field<HeapRef>(offset));
  if (cls.shape == Shape::kInstance || cls.shape == Shape::kPrimitiveArray) return;
  update_run(slot_run(object, cls));
  if (has_referent(cls)) update(*references_.referent_slot(object, cls));
}

// Old has grown beyond its share of the heap, so the young generation gives up each part as it empties.
void Compactor::slide_within_limit() {
  for (Space* space : generations_.spaces_by_address()) {
    if (space != &generations_.old()) space->discard_unused();
  }
  const auto first_young = static_cast<size_t>(generations_.first_young_ref());
  const auto young = std::ranges::lower_bound(regions_, first_young, {}, &Region::first);
  slide_regions({regions_.begin(), young});
  std::byte* discarded = generations_.eden().start();
  for (std::span rest(young, regions_.end()); !rest.empty();) {
    const std::span<Region> batch = rest.first(std::min(rest.size(), kRegionsBetweenDiscards));
    slide_regions(batch);
    rest = rest.subspan(batch.size());
    std::byte* emptied = align_down(word_address(batch.back().end), page_size());
    discard_memory(discarded, emptied - discarded);
    discarded = emptied;
  }
}

// All regions below these have left.
void Compactor::slide_regions(std::span<Region> regions) {
  std::atomic<size_t> claimed{0};
  const auto slide = [&](uint32_t /*worker*/) {
    Region* first_in_the_way = regions.data();
    for (size_t index = claimed++; index < regions.size(); index = claimed++) {
      Region& region = regions[index];
      const std::span<std::byte> place = move(region, first_in_the_way);
      if (region.array.end == 0) {
        update_objects(region, place);
      } else {
        update_array_piece(region, place);
      }
    }
  };
  if (regions.size() * kRegionWords * kObjectAlignment <= workers_.solo_budget()) return slide(0);
  workers_.run(slide);
}

// Returns where the objects are now. Adjacent live objects all move by the same distance.
std::span<std::byte> Compactor::move(Region& region, Region*& first_in_the_way) {
  if (region.first < dense_end_) return {word_address(region.first), word_address(region.end)};
  const auto start = static_cast<size_t>(destination_of(static_cast<HeapRef>(region.first)));
  size_t to = start;
  for (size_t live = region.first; live < region.end;) {
    const size_t dead = bitmap_.next_unmarked(live, region.end);
    for (; first_in_the_way < &region && first_in_the_way->first < to + dead - live; ++first_in_the_way) {
      const std::atomic_ref has_left(first_in_the_way->has_left);
      for (Backoff backoff; !has_left.load(std::memory_order_acquire);) backoff.wait();
    }
    const size_t size = (dead - live) * kObjectAlignment;
    if (region.array.end != 0 && region.slot_count == 0 && live - to >= dead - live) {
      copy_past_cache(word_address(to), word_address(live), size);
    } else {
      std::memmove(word_address(to), word_address(live), size);
    }
    to += dead - live;
    live = bitmap_.next_marked(dead, region.end);
  }
  std::atomic_ref(region.has_left).store(true, std::memory_order_release);
  return {word_address(start), word_address(to)};
}

void Compactor::update_objects(const Region& region, std::span<std::byte> place) {
  const bool has_moved = region.first >= dense_end_;
  walk_objects(place.data(), place.data() + place.size(), [&](Object* object, const Class& cls, size_t size) {
    update_slots(object, cls);
    if (has_moved) generations_.object_starts().record(address_of(object), size);
  });
}

// The array's header may not have arrived yet.
void Compactor::update_array_piece(const Region& region, std::span<std::byte> place) {
  std::byte* const array = place.data() - (region.first - region.array.first) * kObjectAlignment;
  if (array == place.data() && region.first >= dense_end_) {
    generations_.object_starts().record(array, (region.array.end - region.array.first) * kObjectAlignment);
  }
  HeapRef* const slots = static_cast<ObjectArray*>(object_at(array))->slots();
  update_run(clip({slots, region.slot_count}, place));
}

}  // namespace cortado
