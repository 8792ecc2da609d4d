#include "gc/collector.h"

#include <algorithm>
#include <ctime>

#include "gc/allocator.h"
#include "gc/heap_verifier.h"
#include "object/ref.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;

// Unlike the wall clock, it does not make a pause look costly because the thread was preempted.
int64_t thread_cpu_nanos() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000 * kNanosPerMilli + now.tv_nsec;
}

// Under -XX:+Deterministic the policies go by these rough rates, since no two measurements agree.
constexpr double kNanosPerAllocatedByte = 0.25;
constexpr double kNanosPerLiveByte = 0.5;

int64_t cost(int64_t measured_nanos, size_t bytes, double nanos_per_byte) {
  return flags().Deterministic ? static_cast<int64_t>(static_cast<double>(bytes) * nanos_per_byte)
                               : measured_nanos;
}

}  // namespace

Collector::Collector(Generations& generations, SizingPolicy& policy, ReferenceProcessor& references,
                     GcClient& client)
    : generations_(generations),
      policy_(policy),
      references_(references),
      client_(client),
      bitmap_(generations.span()),
      young_(generations, references, client, workers_),
      marker_(generations, bitmap_, references, client, workers_),
      compactor_(generations, bitmap_, references, client, workers_),
      pre_toucher_(generations, bitmap_, compactor_, workers_),
      creation_nanos_(monotonic_nanos()),
      last_end_nanos_(creation_nanos_) {
  pre_toucher_.expect(policy_.expected_survivors());
}

bool Collector::is_usable() const { return bitmap_.is_usable() && compactor_.is_usable(); }

Collection Collector::collect_young(const CollectionRequest& request, size_t waiting) {
  if (!policy_.needs_full_collection()) {
    const Pause pause = begin_pause(request);
    const size_t allocated = generations_.eden().used();
    const int64_t work_start = thread_cpu_nanos();
    policy_.before_young_collection();
    references_.begin(policy_.soft_lifetime_millis());
    const bool is_emptied = young_.collect();
    if (is_emptied) {
      const size_t promoted = generations_.old().used() - pause.old_before;
      policy_.after_young_collection({
          .allocated = allocated,
          .promoted = promoted,
          .mutator_nanos = cost(pause.start_nanos - last_end_nanos_, allocated, kNanosPerAllocatedByte),
          .pause_nanos =
              cost(thread_cpu_nanos() - work_start, promoted + generations_.from().used(), kNanosPerLiveByte),
          .large_array_bytes = young_.large_array_bytes(),
      });
    }
    end_pause(pause, Collection::kYoung);
    if (is_emptied) return Collection::kYoung;
  }
  collect_fully(request, waiting, Effort::kRoutine);
  return Collection::kFull;
}

void Collector::collect_fully(const CollectionRequest& request, size_t waiting, Effort effort) {
  Pause pause = begin_pause(request);
  const int64_t work_start = thread_cpu_nanos();
  references_.begin(effort == Effort::kLastResort ? -1 : policy_.soft_lifetime_millis());
  marker_.mark();
  pause.marked_nanos = monotonic_nanos();
  compactor_.compact(effort == Effort::kRoutine ? policy_.tolerable_waste() : 0);
  policy_.after_full_collection(
      waiting, cost(thread_cpu_nanos() - work_start, generations_.old().used(), kNanosPerLiveByte));
  end_pause(pause, Collection::kFull);
}

Collector::Pause Collector::begin_pause(const CollectionRequest& request) {
  pre_toucher_.cancel();
  client_.for_each_tlab([](Tlab& tlab) { Allocator::retire(tlab); });
  allocated_in_eden_ += generations_.eden().used();
  verify("before a collection");
  client_.on_pause_start();
  // One request may lead to several pauses, whose times must not overlap.
  const int64_t start = std::max(request.stop_request_nanos, last_end_nanos_);
  return {request.cause, start, generations_.old().used()};
}

void Collector::end_pause(const Pause& pause, Collection collection) {
  ++heap_epoch;
  pre_toucher_.expect(policy_.expected_survivors());
  verify(collection == Collection::kYoung ? "after a young collection" : "after a full collection");
  last_end_nanos_ = monotonic_nanos();
  references_.set_soft_clock(
      cost(last_end_nanos_ - creation_nanos_, allocated_in_eden_, kNanosPerAllocatedByte) / kNanosPerMilli);

  const int64_t nanos = last_end_nanos_ - pause.start_nanos;
  CollectorTotals& totals = totals_[static_cast<size_t>(collection)];
  ++totals.count;
  totals.nanos += nanos;
  client_.on_pause_end(
      {collection, totals.count, pause.cause, pause.start_nanos, pause.marked_nanos, last_end_nanos_});
}

void Collector::verify(std::string_view when) {
  if (flags().VerifyHeap) verify_heap(generations_, bitmap_, references_, client_, when);
}

}  // namespace cortado
