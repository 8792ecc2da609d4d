#include "gc/heap_verifier.h"

#include <algorithm>
#include <string>
#include <vector>

#include "gc/object_slots.h"
#include "object/method_area.h"
#include "support/check.h"

namespace cortado {
namespace {

class HeapVerifier final : public RootVisitor {
 public:
  HeapVerifier(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references,
               std::string_view when)
      : generations_(generations), bitmap_(bitmap), references_(references), when_(when) {}

  void visit(HeapRef* slot) override {
    check_slot(nullptr, slot);
    while (!unscanned_.empty()) {
      Object* object = unscanned_.back();
      unscanned_.pop_back();
      for_each_slot(object, [&](HeapRef* field) { check_slot(object, field); });
    }
  }
  bool is_young(HeapRef ref) const override { return ref >= generations_.first_young_ref(); }

  void check_old_generation() {
    const Space& old = generations_.old();
    for (std::byte* address = old.start(); address < old.top();) {
      Object* object = object_at(address);
      const bool is_gap = Gap::is_gap(header_of(object));
      if (const char* flaw = is_gap ? nullptr : find_flaw(object)) {
        fail(fmt::format("the old object at {} {}", fmt_address(object), flaw));
      }
      const size_t size = is_gap ? Gap::size(header_of(object)) : size_of(object, *object->cls());
      check_object_starts(address, size);
      if (!is_gap) for_each_slot(object, [&](HeapRef* slot) { check_card(object, slot); });
      address += size;
    }
  }

 private:
  static const void* fmt_address(const void* address) { return address; }

  template <typename Action>
  void for_each_slot(Object* object, Action action) {
    const Class& cls = *object->cls();
    for (const ByteOffset offset : cls.ref_offsets) action(object->address_of<HeapRef>(offset));
    for (HeapRef& slot : slot_run(object, cls)) action(&slot);
    if (has_referent(cls)) action(references_.referent_slot(object, cls));
  }

  // An object's first word is marked once it has been checked.
  void check_slot(Object* holder, const HeapRef* slot) {
    if (*slot == HeapRef::kNull) return;
    Object* object = decode_non_null(*slot);
    if (space_of(object) != nullptr && bitmap_.is_marked(*slot)) return;
    if (const char* flaw = find_flaw(object)) {
      fail(fmt::format("{} holds {:#x}, which {}", describe(holder, slot), static_cast<uint32_t>(*slot),
                       flaw));
    }
    bitmap_.mark(static_cast<size_t>(*slot), 1);
    unscanned_.push_back(object);
  }

  void check_card(Object* holder, const HeapRef* slot) const {
    if (is_young(*slot) && *card_of(slot) != CardLayout::kDirty) {
      fail(fmt::format("{} holds a young object under a clean card", describe(holder, slot)));
    }
  }

  void check_object_starts(std::byte* start, size_t size) const {
    if (size == 0) fail(fmt::format("the gap at {} is empty", fmt_address(start)));
    for (std::byte* card = align_up(start, kCardSize); card < start + size; card += kCardSize) {
      if (generations_.object_starts().covering(card) != start) {
        fail(fmt::format("the start of the old object at {} is not recorded", fmt_address(start)));
      }
    }
  }

  const Space* space_of(const Object* object) const {
    for (const Space* space : generations_.spaces_by_address()) {
      if (space->contains(object)) return space;
    }
    return nullptr;
  }

  bool is_class(const Class* cls) const {
    const auto* address = reinterpret_cast<const std::byte*>(cls);
    return address >= metaspace_.data() && address + sizeof(Class) <= metaspace_.data() + metaspace_.size() &&
           is_aligned(cls, kClassAlignment) && cls->shape <= Shape::kPrimitiveArray;
  }

  const char* find_flaw(Object* object) const {
    const Space* space = space_of(object);
    if (space == nullptr) return "is outside the used part of the heap";
    const uint64_t header = header_of(object);
    if ((header & Header::kLockMask) == Header::kForwarded || (header & Header::kSelfForwarded) != 0) {
      return "is forwarded";
    }
    const Class* cls = object->cls();
    if (!is_class(cls) || cls->instance_size < Header::kSize) return "has no class";
    if (cls->is_array() && static_cast<Array*>(object)->length() < 0) return "has a negative length";
    if (cls->shape == Shape::kMirror && !is_class(static_cast<Mirror*>(object)->mirrored())) {
      return "is the mirror of no class";
    }
    const size_t size = size_of(object, *cls);
    const size_t room = space->top() - address_of(object);
    return size < cls->instance_size || size > room || !is_aligned(size, kObjectAlignment)
               ? "has a wrong size"
               : nullptr;
  }

  static std::string describe(Object* holder, const HeapRef* slot) {
    if (holder == nullptr) return fmt::format("the root at {}", fmt_address(slot));
    const ptrdiff_t offset = reinterpret_cast<const std::byte*>(slot) - address_of(holder);
    return fmt::format("offset {} of the {} at {}", offset, holder->cls()->name, fmt_address(holder));
  }

  [[noreturn]] void fail(const std::string& finding) const { fatal("corrupt heap {}: {}", when_, finding); }

  Generations& generations_;
  MarkBitmap& bitmap_;
  ReferenceProcessor& references_;
  std::string_view when_;
  std::span<const std::byte> metaspace_ = metaspace_range();
  std::vector<Object*> unscanned_;
};

}  // namespace

void verify_heap(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references,
                 GcClient& client, std::string_view when) {
  HeapVerifier verifier(generations, bitmap, references, when);
  client.visit_roots(verifier, Collection::kFull);
  client.visit_weak_roots(verifier, Collection::kFull);
  verifier.visit(references.pending_root());
  verifier.check_old_generation();
  for (const Space* space : generations.spaces_by_address()) bitmap.clear(space->used_range());
}

}  // namespace cortado
