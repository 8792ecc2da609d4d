// The first half of a full collection: sets the bitmap's bits for all that is reachable.
//
// One worker starts alone, and the others join it if there turns out to be much to mark.
#pragma once

#include <vector>

#include "gc/gc_client.h"
#include "gc/generations.h"
#include "gc/mark_bitmap.h"
#include "gc/mark_worker.h"
#include "gc/reference_processor.h"
#include "gc/worker_pool.h"

namespace cortado {

class Marker final : private Tracer {
 public:
  Marker(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references, GcClient& client,
         WorkerPool& workers);

  // Also clears the references and weak roots whose objects are dead.
  void mark();

 private:
  void visit(HeapRef* slot) override;
  bool is_young(HeapRef ref) const override { return ref >= first_young_; }
  bool update_if_reached(HeapRef* slot) override { return bitmap_.is_marked(*slot); }

  void trace();

  WorkExchange<HeapRef> exchange_;
  MarkBitmap& bitmap_;
  ReferenceProcessor& references_;
  GcClient& client_;
  WorkerPool& workers_;
  std::vector<MarkWorker> markers_;
  HeapRef first_young_;
  bool is_gathering_roots_ = false;
};

}  // namespace cortado
