#include "gc/young_collector.h"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "gc/card_table.h"
#include "gc/object_slots.h"
#include "support/flags.h"

namespace cortado {
namespace {

// How many slots are pushed, and their objects prefetched, before the first of them is copied.
constexpr size_t kBatch = 64;
constexpr size_t kCacheLine = 64;
constexpr size_t kSizeableGroup = 64 * KiB;

bool is_forwarded(uint64_t header) { return (header & Header::kLockMask) == Header::kForwarded; }
bool is_self_forwarded(uint64_t header) { return (header & Header::kSelfForwarded) != 0; }
uint64_t forwarding_header(HeapRef copy) { return static_cast<uint64_t>(copy) << 32 | Header::kForwarded; }
HeapRef forwardee(uint64_t header) { return static_cast<HeapRef>(header >> 32); }
uint64_t age_in(uint64_t header) { return (header >> Header::kAgeShift) & Header::kMaxAge; }

// Leaves the header to the caller. Most objects are too small to pay for a call, so two moves that
// may overlap cover each range of sizes.
[[gnu::always_inline]] inline void copy_body(std::byte* to, const std::byte* from, size_t size) {
  if (size <= 16) {
    std::memcpy(to + size - 8, from + size - 8, 8);
  } else if (size <= 40) {
    std::memcpy(to + 8, from + 8, 16);
    std::memcpy(to + size - 16, from + size - 16, 16);
  } else if (size <= 72) {
    std::memcpy(to + 8, from + 8, 32);
    std::memcpy(to + size - 32, from + size - 32, 32);
  } else {
    std::memcpy(to, from, size);
  }
}

}  // namespace

// Every young slot can be on the stack at once, and on top of them the slots of one old instance.
YoungCollector::YoungCollector(Generations& generations, ReferenceProcessor& references, GcClient& client)
    : generations_(generations),
      references_(references),
      client_(client),
      first_young_(generations.first_young_ref()),
      old_(generations.old()),
      slots_((heap_base + generations.span() - generations.eden().start()) / sizeof(HeapRef) + 1 * MiB),
      tenuring_threshold_(flags().MaxTenuringThreshold) {}

bool YoungCollector::collect() {
  to_ = &generations_.to();
  const BytesByAge survivors_before = std::exchange(surviving_bytes_by_age_, {});
  scan_dirty_cards(old_.used_range());
  client_.visit_roots(*this, Collection::kYoung);
  visit(references_.pending_root());
  references_.process(*this, client_, Collection::kYoung);

  if (!left_in_place_.empty()) {
    for (Object* object : std::exchange(left_in_place_, {})) {
      set_header(object, header_of(object) & ~Header::kSelfForwarded);
    }
    return false;
  }
  generations_.eden().clear();
  generations_.from().clear();
  generations_.swap_survivors();
  adapt_tenuring_threshold(survivors_before);
  return true;
}

void YoungCollector::visit(HeapRef* slot) {
  if (!is_young(*slot) || to_->contains(decode_non_null(*slot))) return;
  slots_.push(slot);
  drain();
}

bool YoungCollector::update_if_reached(HeapRef* slot) {
  if (!is_young(*slot) || to_->contains(decode_non_null(*slot))) return true;
  const uint64_t header = header_of(decode_non_null(*slot));
  if (!is_forwarded(header)) return is_self_forwarded(header);
  update(slot, forwardee(header));
  return true;
}

void YoungCollector::scan_dirty_cards(std::span<std::byte> old) {
  std::span<std::byte> run = take_dirty_run(old);
  while (!run.empty()) {
    const std::span<std::byte> next = take_dirty_run(old);
    for (size_t line = 0; line < std::min(next.size(), kCardSize); line += kCacheLine) {
      __builtin_prefetch(&next[line]);
    }
    scan_old_range(run);
    run = next;
  }
  drain();
}

// An old Reference may itself be dead, which only a full collection can tell, so its referent is strong.
void YoungCollector::scan_old_range(std::span<std::byte> range) {
  auto* const low = reinterpret_cast<HeapRef*>(range.data());
  auto* const high = reinterpret_cast<HeapRef*>(range.data() + range.size());
  const auto push_if_inside = [&](HeapRef* slot) {
    if (slot >= low && slot < high) push_if_young(slot);
  };
  std::byte* first = generations_.object_starts().covering(range.data());
  walk_objects(first, range.data() + range.size(), [&](Object* object, const Class& cls, size_t /*size*/) {
    for (const ByteOffset offset : cls.ref_offsets) push_if_inside(object->address_of<HeapRef>(offset));
    if (has_referent(cls)) push_if_inside(references_.referent_slot(object, cls));
    if (const std::span<HeapRef> run = slot_run(object, cls); !run.empty()) {
      push_run({std::clamp(run.data(), low, high), std::clamp(run.data() + run.size(), low, high)});
    }
    if (slots_.size() >= kBatch) drain();
  });
}

[[gnu::always_inline]] inline void YoungCollector::push_if_young(HeapRef* slot) {
  if (!is_young(*slot)) return;
  __builtin_prefetch(decode_non_null(*slot), 1);
  slots_.push(slot);
}

void YoungCollector::push_run(std::span<HeapRef> run) {
  if (run.size() > kBatch) {
    long_runs_.push_back(run.subspan(kBatch));
    run = run.first(kBatch);
  }
  for (HeapRef& slot : std::views::reverse(run)) push_if_young(&slot);
}

// In reverse, so that the copies are in the order of the fields.
[[gnu::always_inline]] inline void YoungCollector::push_slots(Object* object, const Class& cls) {
  for (const ByteOffset offset : std::views::reverse(cls.ref_offsets)) {
    push_if_young(object->address_of<HeapRef>(offset));
  }
  if (cls.shape == Shape::kInstance || cls.shape == Shape::kPrimitiveArray) return;
  if (has_referent(cls)) {
    HeapRef* referent = references_.referent_slot(object, cls);
    if (is_young(*referent) && !references_.discover(object, cls)) slots_.push(referent);
  } else {
    push_run(slot_run(object, cls));
  }
}

[[gnu::always_inline]] inline void YoungCollector::update(HeapRef* slot, HeapRef moved) {
  *slot = moved;
  if (is_young(moved) && old_.contains(slot)) dirty_card(slot);
}

[[gnu::always_inline]] inline HeapRef YoungCollector::evacuate(Object* object, uint64_t header) {
  const Class& cls = *Object::class_in(header);
  const size_t size = size_of(object, cls);
  const uint64_t age = age_in(header);
  std::byte* memory = age < tenuring_threshold_ ? to_->bump(size) : nullptr;
  if (memory != nullptr) {
    header += uint64_t{1} << Header::kAgeShift;
    surviving_bytes_by_age_[age + 1] += size;
  } else {
    memory = old_.bump(size);
    if (memory == nullptr) [[unlikely]]
      return leave_in_place(object, header);
    generations_.object_starts().record(memory, size);
  }
  const auto copy = static_cast<HeapRef>(word_index(memory));
  copy_body(memory, address_of(object), size);
  set_header(object_at(memory), header);
  set_header(object, forwarding_header(copy));
  push_slots(object_at(memory), cls);
  return copy;
}

HeapRef YoungCollector::leave_in_place(Object* object, uint64_t header) {
  set_header(object, header | Header::kSelfForwarded);
  left_in_place_.push_back(object);
  push_slots(object, *Object::class_in(header));
  return encode(object);
}

void YoungCollector::drain() {
  while (true) {
    while (!slots_.empty()) {
      HeapRef* slot = slots_.pop();
      Object* object = decode_non_null(*slot);
      const uint64_t header = header_of(object);
      if (is_forwarded(header)) {
        update(slot, forwardee(header));
      } else {
        update(slot, is_self_forwarded(header) ? *slot : evacuate(object, header));
      }
    }
    if (long_runs_.empty()) return;
    const std::span<HeapRef> run = long_runs_.back();
    long_runs_.pop_back();
    push_run(run);
  }
}

// The next collection promotes the oldest survivors: as many as make their space over half full, and
// any sizeable age group that has stopped dying, since copying it again would gain nothing.
void YoungCollector::adapt_tenuring_threshold(const BytesByAge& survivors_before) {
  size_t bytes = 0;
  uint64_t age = 0;
  for (; age < flags().MaxTenuringThreshold; ++age) {
    const size_t group = surviving_bytes_by_age_[age];
    bytes += group;
    const bool is_lasting =
        age >= 2 && group >= kSizeableGroup && 10 * group >= 9 * survivors_before[age - 1];
    if (is_lasting || bytes > generations_.from().capacity() / 2) break;
  }
  tenuring_threshold_ = age;
}

}  // namespace cortado
