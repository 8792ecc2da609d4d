#include "gc/young_collector.h"

#include "gc/object_slots.h"
#include "support/flags.h"

namespace cortado {
namespace {

constexpr size_t kSizeableGroup = 64 * KiB;
constexpr uint64_t kPatientAge = 6;

}  // namespace

YoungCollector::YoungCollector(Generations& generations, ReferenceProcessor& references, GcClient& client,
                               WorkerPool& workers)
    : generations_(generations),
      references_(references),
      client_(client),
      workers_(workers),
      first_young_(generations.first_young_ref()),
      tenuring_threshold_(flags().MaxTenuringThreshold) {}

bool YoungCollector::collect() {
  while (evacuators_.size() < workers_.size())
    evacuators_.emplace_back(generations_, references_, evacuation_);
  for (Evacuator& evacuator : evacuators_) evacuator.begin(tenuring_threshold_);
  evacuation_.old_objects = generations_.old().used_range();
  evacuation_.claimed_old_bytes = 0;

  is_gathering_roots_ = true;
  client_.visit_roots(*this, Collection::kYoung);
  visit(references_.pending_root());
  is_gathering_roots_ = false;
  trace();
  references_.process(*this, client_, Collection::kYoung);

  BytesByAge survivors{};
  bool is_emptied = true;
  last_work_ = 0;
  for (Evacuator& evacuator : evacuators_) {
    is_emptied &= evacuator.finish(survivors);
    last_work_ += evacuator.work_done();
  }
  if (!is_emptied) return false;
  generations_.eden().clear();
  generations_.from().clear();
  generations_.swap_survivors();
  adapt_tenuring_threshold(survivors);
  return true;
}

size_t YoungCollector::large_array_bytes() const {
  size_t bytes = 0;
  for (const Evacuator& evacuator : evacuators_) bytes += evacuator.large_array_bytes();
  return bytes;
}

void YoungCollector::trace() {
  // After a large collection, another is likely.
  const bool was_large = last_work_ / 2 > workers_.solo_budget();
  if (evacuators_[0].drain<Company::kAlone>(was_large ? 0 : workers_.solo_budget())) return;
  evacuation_.exchange.run(workers_, [this](uint32_t worker) -> Worklist<HeapRef*>& {
    evacuators_[worker].drain<Company::kShared>();
    return evacuators_[worker].worklist();
  });
}

bool YoungCollector::awaits_evacuation(HeapRef ref) const {
  return is_young(ref) && !generations_.to().contains(decode_non_null(ref));
}

void YoungCollector::update(HeapRef* slot, HeapRef moved) {
  *slot = moved;
  if (is_young(moved) && generations_.old().contains(slot)) dirty_card(slot);
}

void YoungCollector::visit(HeapRef* slot) {
  if (!awaits_evacuation(*slot)) return;
  update(slot, evacuators_[0].evacuate_root(*slot));
  if (!is_gathering_roots_) evacuators_[0].drain<Company::kAlone>();
}

bool YoungCollector::update_if_reached(HeapRef* slot) {
  if (!awaits_evacuation(*slot)) return true;
  const uint64_t header = header_of(decode_non_null(*slot));
  if (!Forwarding::is_copied(header) && !Forwarding::is_left_in_place(header)) return false;
  // An object that was left in place is still young, so an old slot needs its card.
  update(slot, Forwarding::is_copied(header) ? Forwarding::copy(header) : *slot);
  return true;
}

// The next collection promotes the oldest survivors: as many as make their space over half full, and
// any sizeable age group that has stopped dying, since copying it again would gain nothing. A small
// group is given longer: whatever dies after its promotion keeps the young objects it refers to alive.
void YoungCollector::adapt_tenuring_threshold(const BytesByAge& survivors) {
  const size_t capacity = generations_.from().capacity();
  size_t bytes = 0;
  uint64_t age = 0;
  for (; age < flags().MaxTenuringThreshold; ++age) {
    const size_t group = survivors[age];
    bytes += group;
    const bool is_lasting = age >= 2 && group >= kSizeableGroup && 10 * group >= 9 * last_survivors_[age - 1];
    const bool is_costly = age >= kPatientAge || age * group >= capacity / 3;
    if ((is_lasting && is_costly) || bytes > capacity / 2) break;
  }
  tenuring_threshold_ = age;
  last_survivors_ = survivors;
}

}  // namespace cortado
