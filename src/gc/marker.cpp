#include "gc/marker.h"

#include <array>
#include <ranges>

#include "gc/object_slots.h"

namespace cortado {
namespace {

constexpr size_t kRunBatch = 128;
constexpr size_t kPrefetchDistance = 8;

}  // namespace

Marker::Marker(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references, GcClient& client)
    : bitmap_(bitmap),
      references_(references),
      client_(client),
      first_young_(generations.first_young_ref()),
      unscanned_(generations.span() / sizeof(HeapRef)) {}

void Marker::mark() {
  client_.on_marking_start();
  client_.visit_roots(*this, Collection::kFull);
  visit(references_.pending_root());
  references_.process(*this, client_, Collection::kFull);
}

[[gnu::always_inline]] inline void Marker::push(HeapRef ref) {
  if (ref != HeapRef::kNull) unscanned_.push(ref);
}

void Marker::visit(HeapRef* slot) {
  push(*slot);
  drain();
}

void Marker::push_run(std::span<HeapRef> run) {
  if (run.size() > kRunBatch) {
    long_runs_.push_back(run.subspan(kRunBatch));
    run = run.first(kRunBatch);
  }
  for (const HeapRef ref : std::views::reverse(run)) push(ref);
}

[[gnu::always_inline]] inline void Marker::scan(HeapRef ref) {
  if (bitmap_.is_marked(ref)) return;
  Object* object = decode_non_null(ref);
  const Class& cls = *object->cls();
  bitmap_.mark(static_cast<size_t>(ref), size_of(object, cls) / kObjectAlignment);
  if (cls.is_watched.load(std::memory_order_relaxed)) [[unlikely]]
    client_.on_watched_object(object);
  for (const ByteOffset offset : std::views::reverse(cls.ref_offsets)) push(object->field<HeapRef>(offset));
  if (cls.shape == Shape::kInstance || cls.shape == Shape::kPrimitiveArray) return;
  if (has_referent(cls)) {
    const HeapRef referent = *references_.referent_slot(object, cls);
    if (referent != HeapRef::kNull && !references_.discover(object, cls)) push(referent);
  } else {
    push_run(slot_run(object, cls));
  }
}

// Objects wait in a short queue between the stack and their scan, so that their cache misses overlap.
void Marker::drain() {
  std::array<HeapRef, kPrefetchDistance> queue{};
  size_t entered = 0;
  size_t left = 0;
  while (true) {
    while (entered - left < kPrefetchDistance && !unscanned_.empty()) {
      const HeapRef ref = unscanned_.pop();
      __builtin_prefetch(decode_non_null(ref));
      queue[entered++ % kPrefetchDistance] = ref;
    }
    if (left != entered) {
      scan(queue[left++ % kPrefetchDistance]);
    } else if (!long_runs_.empty()) {
      const std::span<HeapRef> run = long_runs_.back();
      long_runs_.pop_back();
      push_run(run);
    } else {
      return;
    }
  }
}

}  // namespace cortado
