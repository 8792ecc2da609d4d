#include "gc/compactor.h"

#include <algorithm>
#include <cstring>

#include "gc/card_table.h"
#include "gc/object_slots.h"
#include "support/bits.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr size_t kBlockWords = MarkBitmap::kBlockWords;
// Objects are updated and then moved in pieces that stay in the cache in between.
constexpr ptrdiff_t kPieceSize = 8 * KiB;

}  // namespace

Compactor::Compactor(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references,
                     GcClient& client)
    : generations_(generations),
      bitmap_(bitmap),
      references_(references),
      client_(client),
      block_destinations_(generations.span() / kObjectAlignment / kBlockWords) {}

void Compactor::compact(size_t tolerable_waste) {
  Space& old = generations_.old();
  dense_end_ = extend_dense_prefix(tolerable_waste);
  std::byte* const new_top = plan_destinations();
  const size_t needed = align_up(new_top, page_size()) - old.start();
  old.resize(std::max(old.capacity(), needed));
  if (old.capacity() < needed) fatal("out of native memory growing the heap to {} bytes", needed);

  client_.visit_roots(*this, Collection::kFull);
  client_.visit_weak_roots(*this, Collection::kFull);
  visit(references_.pending_root());
  walk_objects(old.start(), word_address(dense_end_),
               [this](Object* object, const Class& cls, size_t /*size*/) { update_slots(object, cls); });
  for (const Space* space : generations_.spaces_by_address()) slide(*space);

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

[[gnu::always_inline]] inline HeapRef Compactor::destination_of(HeapRef ref) const {
  const auto word = static_cast<size_t>(ref);
  return static_cast<HeapRef>(block_destinations_[word / kBlockWords] + bitmap_.count_in_block_below(word));
}

void Compactor::update(HeapRef& slot) const {
  if (static_cast<size_t>(slot) >= dense_end_) slot = destination_of(slot);
}

[[gnu::always_inline]] inline void Compactor::update_slots(Object* object, const Class& cls) {
  for (const ByteOffset offset : cls.ref_offsets) update(object->field<HeapRef>(offset));
  if (cls.shape == Shape::kInstance) return;
  for (HeapRef& slot : slot_run(object, cls)) update(slot);
  if (has_referent(cls)) update(*references_.referent_slot(object, cls));
}

void Compactor::slide(const Space& space) {
  const size_t top = word_index(space.top());
  size_t live = bitmap_.next_marked(std::max(word_index(space.start()), dense_end_), top);
  while (live < top) {
    const size_t dead = bitmap_.next_unmarked(live, top);
    slide_run(word_address(live), word_address(dead));
    live = bitmap_.next_marked(dead, top);
  }
}

// Adjacent live objects all move by the same distance.
void Compactor::slide_run(std::byte* first, const std::byte* end) {
  const ptrdiff_t distance = first - address_of(decode_non_null(destination_of(encode(object_at(first)))));
  while (first < end) {
    const std::byte* limit = first + std::min(end - first, kPieceSize);
    std::byte* next = walk_objects(first, limit, [&](Object* object, const Class& cls, size_t size) {
      update_slots(object, cls);
      generations_.object_starts().record(address_of(object) - distance, size);
    });
    std::memmove(first - distance, first, next - first);
    first = next;
  }
}

}  // namespace cortado
