// One worker of a full collection's marking: scans the objects that it is first to mark.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "gc/gc_client.h"
#include "gc/mark_bitmap.h"
#include "gc/mark_cache.h"
#include "gc/reference_processor.h"
#include "gc/worklist.h"

namespace cortado {

class alignas(kCacheLineSize) MarkWorker {
 public:
  MarkWorker(MarkBitmap& bitmap, ReferenceProcessor& references, GcClient& client,
             WorkExchange<HeapRef>& exchange)
      : bitmap_(bitmap), references_(references), client_(client), exchange_(exchange), cache_(bitmap) {}

  [[gnu::always_inline]] void push(HeapRef ref) {
    if (ref == HeapRef::kNull) return;
    __builtin_prefetch(decode_non_null(ref));
    unscanned_.push(ref);
  }
  // Marks until nothing is left, or it has marked `budget` bytes: then false.
  template <Company kCompany>
  bool drain(size_t budget = SIZE_MAX);

  Worklist<HeapRef>& worklist() { return unscanned_; }

 private:
  template <Company kCompany>
  size_t scan(HeapRef ref);
  template <Company kCompany>
  size_t scan_some();
  void push_special_slots(Object* object, const Class& cls);
  void push_run(std::span<HeapRef> run);

  Worklist<HeapRef> unscanned_;  // May hold an object twice, or one that is marked by now.
  MarkBitmap& bitmap_;
  ReferenceProcessor& references_;
  GcClient& client_;
  WorkExchange<HeapRef>& exchange_;
  MarkCache cache_;  // Empty outside drain().
};

}  // namespace cortado
