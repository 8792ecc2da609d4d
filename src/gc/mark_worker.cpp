#include "gc/mark_worker.h"

#include <array>
#include <ranges>

#include "gc/object_slots.h"
#include "gc/slot_filter.h"

namespace cortado {
namespace {

constexpr size_t kRunBatch = 64;
constexpr size_t kSlotsInPiece = 4096;
constexpr size_t kPrefetchDistance = 16;
// Copying leaves objects in about the order in which they are marked.
constexpr size_t kReadAhead = 2 * KiB;
constexpr size_t kObjectsBetweenPolls = 512;

}  // namespace

void MarkWorker::push_run(std::span<HeapRef> run) {
  const std::span<HeapRef> piece = run.first(std::min(run.size(), kSlotsInPiece));
  const size_t seen =
      for_slots_at_least(piece, HeapRef{1}, kRunBatch, [this](HeapRef* slot) { push(*slot); });
  unscanned_.push_stretch(stretch_of(run.subspan(seen)));
}

void MarkWorker::push_special_slots(Object* object, const Class& cls) {
  if (!has_referent(cls)) return push_run(slot_run(object, cls));
  const HeapRef referent = *references_.referent_slot(object, cls);
  if (referent != HeapRef::kNull && !references_.discover(object, cls)) push(referent);
}

// Returns the bytes that it marked.
template <Company kCompany>
[[gnu::always_inline]] inline size_t MarkWorker::scan(HeapRef ref) {
  if (bitmap_.is_marked(ref)) return 0;
  Object* object = decode_non_null(ref);
  __builtin_prefetch(address_of(object) + kReadAhead);
  const Class& cls = *object->cls();
  const size_t size = size_of(object, cls);
  const auto first = static_cast<size_t>(ref);
  const size_t words = size / kObjectAlignment;
  const bool is_watched = cls.is_watched.load(std::memory_order_relaxed);
  // A second scan of a small ordinary object costs little and changes nothing.
  const bool may_repeat = kCompany == Company::kShared && !has_referent(cls) && !is_watched &&
                          !MarkBitmap::crosses_blocks(first, words);
  if (!(may_repeat ? cache_.mark(first, words) : bitmap_.mark<kCompany>(first, words))) return 0;
  if (is_watched) [[unlikely]]
    client_.on_watched_object(object);
  for (const ByteOffset offset : std::views::reverse(cls.ref_offsets)) push(object->field<HeapRef>(offset));
  if (cls.shape != Shape::kInstance && cls.shape != Shape::kPrimitiveArray) push_special_slots(object, cls);
  return size;
}

// Objects wait in a short queue between the stack and their scan, so that their cache misses overlap.
template <Company kCompany>
size_t MarkWorker::scan_some() {
  std::array<HeapRef, kPrefetchDistance> queue{};
  size_t entered = 0;
  size_t marked = 0;
  for (size_t left = 0;; ++left) {
    while (entered - left < kPrefetchDistance && entered < kObjectsBetweenPolls && unscanned_.has_items()) {
      const HeapRef ref = unscanned_.pop();
      bitmap_.prefetch(ref);
      queue[entered++ % kPrefetchDistance] = ref;
    }
    if (left == entered) return marked;
    marked += scan<kCompany>(queue[left % kPrefetchDistance]);
  }
}

template <Company kCompany>
bool MarkWorker::drain(size_t budget) {
  for (size_t marked = 0; unscanned_.has_items() || unscanned_.has_stretches();) {
    if (marked >= budget) return false;
    if (kCompany == Company::kShared) exchange_.feed_thieves(unscanned_);
    if (unscanned_.has_items()) {
      marked += scan_some<kCompany>();
    } else {
      push_run(slots_in(unscanned_.pop_stretch()));
    }
  }
  if (kCompany == Company::kShared) cache_.flush();
  return true;
}

template bool MarkWorker::drain<Company::kAlone>(size_t budget);
template bool MarkWorker::drain<Company::kShared>(size_t budget);

}  // namespace cortado
