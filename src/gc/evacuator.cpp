#include "gc/evacuator.h"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "gc/card_table.h"
#include "gc/object_slots.h"
#include "gc/slot_filter.h"
#include "gc/streaming_copy.h"

namespace cortado {
namespace {

// How many slots are pushed, and their objects prefetched, before the first of them is copied.
constexpr size_t kBatch = 32;
constexpr int kSlotsBetweenPolls = 256;
// An array larger than this is copied in pieces of this size.
constexpr size_t kCopyPiece = 64 * KiB;
constexpr size_t kScanPiece = 16 * KiB;
constexpr size_t kOldClaim = 512 * kCardSize;
constexpr size_t kReadAhead = 2 * KiB;
constexpr size_t kWriteAhead = 1 * KiB;
constexpr size_t kSmallObject = 256;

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

// On failure, `header` is what the other worker wrote.
template <Company kCompany>
[[gnu::always_inline]] inline bool replace_header(Object* object, uint64_t& header, uint64_t replacement) {
  if (kCompany == Company::kShared) {
    return object->header().compare_exchange_strong(header, replacement, std::memory_order_relaxed);
  }
  set_header(object, replacement);
  return true;
}

HeapRef settled_place(HeapRef ref, uint64_t header) {
  return Forwarding::is_copied(header) ? Forwarding::copy(header) : ref;
}

}  // namespace

Evacuator::Evacuator(Generations& generations, ReferenceProcessor& references, Evacuation& evacuation)
    : first_young_(generations.first_young_ref()),
      young_start_(generations.eden().start()),
      generations_(generations),
      object_starts_(generations.object_starts()),
      references_(references),
      evacuation_(evacuation) {}

void Evacuator::begin(uint64_t tenuring_threshold) {
  tenuring_threshold_ = tenuring_threshold;
  work_done_ = 0;
  large_array_bytes_ = 0;
  surviving_bytes_by_age_ = {};
  survivors_.open(generations_.to(), nullptr);
  promoted_.open(generations_.old(), &object_starts_);
}

bool Evacuator::finish(BytesByAge& survivors) {
  survivors_.retire();
  promoted_.retire();
  std::ranges::transform(survivors, surviving_bytes_by_age_, survivors.begin(), std::plus());
  for (Object* object : left_in_place_) set_header(object, header_of(object) & ~Header::kSelfForwarded);
  return std::exchange(left_in_place_, {}).empty();
}

[[gnu::always_inline]] inline void Evacuator::push_if_young(HeapRef* slot) {
  if (!is_young(*slot)) return;
  __builtin_prefetch(decode_non_null(*slot), 1);
  slots_.push(slot);
}

// In reverse, so that the copies are in the order of the fields.
[[gnu::always_inline]] inline void Evacuator::push_slots(Object* object, const Class& cls) {
  for (const ByteOffset offset : std::views::reverse(cls.ref_offsets)) {
    push_if_young(object->address_of<HeapRef>(offset));
  }
  if (cls.shape != Shape::kInstance && cls.shape != Shape::kPrimitiveArray) push_special_slots(object, cls);
}

void Evacuator::push_special_slots(Object* object, const Class& cls) {
  if (!has_referent(cls)) return push_run(slot_run(object, cls));
  HeapRef* referent = references_.referent_slot(object, cls);
  if (is_young(*referent) && !references_.discover(object, cls)) slots_.push(referent);
}

void Evacuator::push_run(std::span<HeapRef> run) {
  const size_t before = slots_.item_count();
  const std::span<HeapRef> piece = run.first(std::min(run.size(), kScanPiece / sizeof(HeapRef)));
  const size_t seen = for_slots_at_least(piece, first_young_, kBatch, [this](HeapRef* slot) {
    __builtin_prefetch(decode_non_null(*slot), 1);
    slots_.push(slot);
  });
  slots_.reverse_newest(slots_.item_count() - before);
  slots_.push_stretch(stretch_of(run.subspan(seen)));
}

[[gnu::always_inline]] inline std::byte* Evacuator::allocate_survivor(size_t size) {
  std::byte* memory = survivors_.allocate(size);
  // The space is full, so the rest need not ask.
  if (memory == nullptr && size <= kSmallObject) tenuring_threshold_ = 0;
  return memory;
}

template <Company kCompany>
[[gnu::always_inline]] inline HeapRef Evacuator::evacuate(HeapRef ref) {
  Object* object = decode_non_null(ref);
  uint64_t header = header_of(object);
  if (Forwarding::is_copied(header) || Forwarding::is_left_in_place(header))
    return settled_place(ref, header);
  const Class& cls = *Object::class_in(header);
  const size_t size = size_of(object, cls);
  const uint64_t age = age_in(header);

  std::byte* memory = age < tenuring_threshold_ ? allocate_survivor(size) : nullptr;
  const bool is_promoted = memory == nullptr;
  if (is_promoted) memory = promoted_.allocate(size);
  if (memory == nullptr) [[unlikely]]
    return leave_in_place(object, header);
  const auto copy = static_cast<HeapRef>(word_index(memory));
  if (!replace_header<kCompany>(object, header, Forwarding::header(copy))) [[unlikely]] {
    (is_promoted ? promoted_ : survivors_).undo(memory, size);
    return settled_place(ref, header);
  }

  if (is_promoted) {
    object_starts_.record(memory, size);
  } else {
    header += uint64_t{1} << Header::kAgeShift;
    surviving_bytes_by_age_[age + 1] += size;
  }
  // What was allocated just after a live object tends to be live too, and to be reached soon.
  __builtin_prefetch(address_of(object) + kReadAhead);
  __builtin_prefetch(memory + kWriteAhead, 1);
  work_done_ += size;
  if (size > kCopyPiece && cls.is_array()) [[unlikely]] {
    copy_large_array(object_at(memory), object, cls, size);
  } else {
    copy_body(memory, address_of(object), size);
    push_slots(object_at(memory), cls);
  }
  set_header(object_at(memory), header);
  return copy;
}

HeapRef Evacuator::evacuate_root(HeapRef ref) { return evacuate<Company::kAlone>(ref); }

HeapRef Evacuator::leave_in_place(Object* object, uint64_t header) {
  if (replace_header<Company::kShared>(object, header, header | Header::kSelfForwarded)) {
    left_in_place_.push_back(object);
    push_slots(object, *Object::class_in(header));
    return encode(object);
  }
  return settled_place(encode(object), header);
}

void Evacuator::copy_large_array(Object* copy, Object* original, const Class& cls, size_t size) {
  large_array_bytes_ += size;
  const size_t head = cls.instance_size;
  std::memcpy(address_of(copy), address_of(original), head);
  const bool holds_refs = cls.shape == Shape::kObjectArray;
  const size_t body = holds_refs ? slot_run(copy, cls).size_bytes() : size - head;
  std::memcpy(address_of(copy) + head + body, address_of(original) + head + body, size - head - body);
  slots_.push_stretch({address_of(copy) + head, body, address_of(original) + head, holds_refs});
}

void Evacuator::advance_stretch() {
  Stretch rest = slots_.pop_stretch();
  if (rest.source == nullptr) return push_run(slots_in(rest));
  const Stretch piece = rest.take(kCopyPiece);
  slots_.push_stretch(rest);
  if (piece.holds_refs) {
    std::memcpy(piece.start, piece.source, piece.size);
    push_run(slots_in(piece));
  } else {
    copy_past_cache(piece.start, piece.source, piece.size);
  }
}

// False if all cards have been claimed, and this worker has scanned its own.
bool Evacuator::scan_some_cards() {
  if (claimed_old_.empty()) {
    const std::span<std::byte> old = evacuation_.old_objects;
    if (evacuation_.claimed_old_bytes.load(std::memory_order_relaxed) >= old.size()) return false;
    const size_t offset = evacuation_.claimed_old_bytes.fetch_add(kOldClaim, std::memory_order_relaxed);
    if (offset >= old.size()) return false;
    claimed_old_ = old.subspan(offset, std::min(kOldClaim, old.size() - offset));
    work_done_ += kOldClaim / kCardSize / 8;
  }
  // The misses on a few runs overlap.
  std::array<std::span<std::byte>, 8> runs;
  for (std::span<std::byte>& run : runs) {
    run = take_dirty_run(claimed_old_, 4 * kCardSize);
    if (run.empty()) break;
    __builtin_prefetch(object_starts_.covering(run.data()));
    for (size_t line = 0; line < std::min(run.size(), kCardSize); line += kCacheLineSize) {
      __builtin_prefetch(&run[line]);
    }
  }
  for (const std::span<std::byte> run : runs) {
    if (!run.empty()) scan_old_range(run);
  }
  return true;
}

// An old Reference may itself be dead, which only a full collection can tell, so its referent is strong.
void Evacuator::scan_old_range(std::span<std::byte> range) {
  auto* const low = reinterpret_cast<HeapRef*>(range.data());
  auto* const high = reinterpret_cast<HeapRef*>(range.data() + range.size());
  const auto push_if_inside = [&](HeapRef* slot) {
    if (slot >= low && slot < high) push_if_young(slot);
  };
  std::byte* first = object_starts_.covering(range.data());
  walk_objects(first, range.data() + range.size(), [&](Object* object, const Class& cls, size_t /*size*/) {
    for (const ByteOffset offset : cls.ref_offsets) push_if_inside(object->address_of<HeapRef>(offset));
    if (has_referent(cls)) push_if_inside(references_.referent_slot(object, cls));
    if (const std::span<HeapRef> run = slot_run(object, cls); !run.empty()) push_run(clip(run, range));
  });
  work_done_ += range.size();
}

template <Company kCompany>
void Evacuator::evacuate_some() {
  for (int left = kSlotsBetweenPolls; left > 0 && slots_.has_items(); --left) {
    HeapRef* slot = slots_.pop();
    const HeapRef moved = evacuate<kCompany>(*slot);
    *slot = moved;
    if (slot < young_start_ && is_young(moved)) dirty_card(slot);
  }
}

template <Company kCompany>
bool Evacuator::drain(size_t budget) {
  while (work_done_ < budget) {
    if (kCompany == Company::kShared) evacuation_.exchange.feed_thieves(slots_);
    if (slots_.has_items()) {
      evacuate_some<kCompany>();
    } else if (slots_.has_stretches()) {
      advance_stretch();
    } else if (!scan_some_cards()) {
      return true;
    }
  }
  return false;
}

template bool Evacuator::drain<Company::kAlone>(size_t budget);
template bool Evacuator::drain<Company::kShared>(size_t budget);

}  // namespace cortado
