#include "runtime/monitoring/reachable_objects.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "gc/heap.h"
#include "gc/object_slots.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"

namespace cortado {
namespace {

constexpr size_t kWordBits = 64;

constinit KnownClass reference{"java/lang/ref/Reference"};
constinit KnownField<Object> referent_field{reference, "referent"};

size_t bitmap_words() {
  const auto [eden, from, to, old] = heap().bounds();
  size_t end = 0;
  for (const SpaceBounds& space : {eden, from, to, old})
    end = std::max(end, word_index(space.start + space.capacity));
  return end / kWordBits + 1;
}

void for_each_bit(uint64_t bits, size_t word, FunctionRef<void(Object*)> action) {
  for (; bits != 0; bits &= bits - 1)
    action(object_at(word_address(word * kWordBits + std::countr_zero(bits))));
}

}  // namespace

ReachableObjects::ReachableObjects(size_t stack_capacity)
    : stack_capacity_(stack_capacity), words_(bitmap_words()) {
  // Only the pages that cover objects are ever written.
  void* memory = mmap(nullptr, 2 * words_ * sizeof(uint64_t), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return;
  reached_ = static_cast<uint64_t*>(memory);
  waiting_ = reached_ + words_;
}

ReachableObjects::~ReachableObjects() {
  if (is_usable()) munmap(reached_, 2 * words_ * sizeof(uint64_t));
}

void ReachableObjects::add_root(HeapRef ref) {
  const size_t word = static_cast<size_t>(ref) / kWordBits;
  const uint64_t bit = uint64_t{1} << static_cast<size_t>(ref) % kWordBits;
  if (ref == HeapRef::kNull || (reached_[word] & bit) != 0) return;
  reached_[word] |= bit;
  if (stack_.size() < stack_capacity_) return stack_.push_back(ref);
  waiting_[word] |= bit;
  is_any_waiting_ = true;
}

void ReachableObjects::trace() {
  empty_stack();
  while (std::exchange(is_any_waiting_, false)) {
    for (size_t word = 0; word < words_; ++word) {
      if (waiting_[word] == 0) continue;
      for_each_bit(std::exchange(waiting_[word], 0), word, [&](Object* object) {
        scan(object);
        empty_stack();
      });
    }
  }
}

void ReachableObjects::for_each(FunctionRef<void(Object*)> action) const {
  for (size_t word = 0; word < words_; ++word) for_each_bit(reached_[word], word, action);
}

void ReachableObjects::scan(Object* object) {
  const Class& cls = *object->cls();
  add_root(*cls.mirror_cell);
  for (const ByteOffset offset : cls.ref_offsets) add_root(object->field<HeapRef>(offset));
  for (const HeapRef slot : slot_run(object, cls)) add_root(slot);
  if (has_referent(cls)) add_root(object->field<HeapRef>(referent_field.offset()));
  if (cls.shape != Shape::kMirror) return;
  if (const Class* super = static_cast<Mirror*>(object)->mirrored()->super) add_root(*super->mirror_cell);
}

void ReachableObjects::empty_stack() {
  while (!stack_.empty()) {
    const HeapRef next = stack_.back();
    stack_.pop_back();
    scan(decode_non_null(next));
  }
}

}  // namespace cortado
