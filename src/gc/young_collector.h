// Empties eden and one survivor space by copying what is live into the other, or into old.
//
// One evacuator starts alone, and the others join it if the collection turns out large. An object
// for which there is no room stays where it is, marked as forwarded to itself; every slot is still
// right afterwards, but the young generation is not empty and a full collection must follow.
#pragma once

#include <cstdint>
#include <vector>

#include "gc/evacuator.h"
#include "gc/gc_client.h"
#include "gc/generations.h"
#include "gc/reference_processor.h"
#include "gc/worker_pool.h"

namespace cortado {

class YoungCollector final : private Tracer {
 public:
  YoungCollector(Generations& generations, ReferenceProcessor& references, GcClient& client,
                 WorkerPool& workers);

  // False if promotion failed.
  [[nodiscard]] bool collect();
  // How much of what the last collection copied was large arrays.
  size_t large_array_bytes() const;

 private:
  void visit(HeapRef* slot) override;
  bool is_young(HeapRef ref) const override { return ref >= first_young_; }
  bool update_if_reached(HeapRef* slot) override;

  bool awaits_evacuation(HeapRef ref) const;
  void update(HeapRef* slot, HeapRef moved);
  void trace();
  void adapt_tenuring_threshold(const BytesByAge& survivors);

  Evacuation evacuation_;
  Generations& generations_;
  ReferenceProcessor& references_;
  GcClient& client_;
  WorkerPool& workers_;
  std::vector<Evacuator> evacuators_;
  HeapRef first_young_;
  bool is_gathering_roots_ = false;

  uint64_t tenuring_threshold_;
  size_t last_work_ = 0;
  BytesByAge last_survivors_{};
};

}  // namespace cortado
