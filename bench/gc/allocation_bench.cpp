// A thread-local buffer against compare-and-swap on the shared top. Both include zeroing, and the
// young collections that find nothing alive.
#include <benchmark/benchmark.h>

#include <barrier>
#include <memory>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

// Between two collections, by all threads together. It fits eden.
constexpr size_t kBytesPerRound = 12 * MiB;

class SharedHeap {
 public:
  SharedHeap(const char* mode, int threads)
      : heap_({"MaxHeapSize=256m", "NewSize=20m", "MaxNewSize=20m", mode}),
        objects_per_thread_(kBytesPerRound / threads / heap_.node_class.instance_size),
        safepoint_(threads, Collect{heap_}) {}

  size_t objects_per_thread() const { return objects_per_thread_; }

  void run_round() {
    Tlab tlab;
    const size_t size = heap_.node_class.instance_size;
    const uint64_t header = Object::fresh_header(heap_.node_class);
    for (size_t left = objects_per_thread_; left != 0; --left) {
      // As machine code does: the heap is called only when the buffer has no room.
      void* memory = tlab.try_allocate(size);
      if (memory == nullptr) memory = heap_->try_allocate(tlab, size);
      CHECK(memory != nullptr);
      *static_cast<uint64_t*>(memory) = header;
    }
    heap_->retire(tlab);
    safepoint_.arrive_and_wait();
  }

 private:
  struct Collect {
    void operator()() const noexcept { heap.collect(Collection::kYoung); }
    TestHeap& heap;
  };

  TestHeap heap_;
  size_t objects_per_thread_;
  std::barrier<Collect> safepoint_;
};

void allocate(benchmark::State& state, const char* mode) {
  // The library makes the threads wait for each other before and after the loop.
  static std::unique_ptr<SharedHeap> shared;
  if (state.thread_index() == 0) shared = std::make_unique<SharedHeap>(mode, state.threads());
  size_t objects = 0;
  for ([[maybe_unused]] auto turn : state) {
    shared->run_round();
    objects += shared->objects_per_thread();
  }
  state.SetItemsProcessed(static_cast<int64_t>(objects));
  if (state.thread_index() == 0) shared.reset();
}

BENCHMARK_CAPTURE(allocate, tlab, "+UseTLAB")->Threads(1)->Threads(2)->Threads(8)->UseRealTime();
BENCHMARK_CAPTURE(allocate, shared_top, "-UseTLAB")->Threads(1)->Threads(2)->Threads(8)->UseRealTime();

}  // namespace
}  // namespace cortado
