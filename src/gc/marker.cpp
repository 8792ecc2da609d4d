#include "gc/marker.h"

namespace cortado {

Marker::Marker(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references, GcClient& client,
               WorkerPool& workers)
    : bitmap_(bitmap),
      references_(references),
      client_(client),
      workers_(workers),
      first_young_(generations.first_young_ref()) {}

void Marker::mark() {
  while (markers_.size() < workers_.size()) markers_.emplace_back(bitmap_, references_, client_, exchange_);
  client_.on_marking_start();
  is_gathering_roots_ = true;
  client_.visit_roots(*this, Collection::kFull);
  is_gathering_roots_ = false;
  visit(references_.pending_root());
  references_.process(*this, client_, Collection::kFull);
}

void Marker::visit(HeapRef* slot) {
  markers_[0].push(*slot);
  if (!is_gathering_roots_) trace();
}

void Marker::trace() {
  if (markers_[0].drain<Company::kAlone>(workers_.solo_budget())) return;
  exchange_.run(workers_, [this](uint32_t worker) -> Worklist<HeapRef>& {
    markers_[worker].drain<Company::kShared>();
    return markers_[worker].worklist();
  });
}

}  // namespace cortado
