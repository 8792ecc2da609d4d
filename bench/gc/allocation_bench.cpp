// A thread-local buffer against compare-and-swap on the shared top. Both include zeroing, and the
// young collections that find nothing alive.
#include <benchmark/benchmark.h>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

void allocate(benchmark::State& state, const char* mode) {
  TestHeap heap({"MaxHeapSize=256m", "MaxNewSize=20m", mode});
  const size_t size = heap.node_class.instance_size;
  for ([[maybe_unused]] auto turn : state) {
    // As machine code does: the heap is called only when the buffer has no room.
    void* memory = heap.tlab().try_allocate(size);
    if (memory == nullptr) memory = heap.allocate(heap.node_class, size);
    *static_cast<uint64_t*>(memory) = Object::fresh_header(heap.node_class);
    benchmark::DoNotOptimize(memory);
  }
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(size));
}

BENCHMARK_CAPTURE(allocate, tlab, "+UseTLAB");
BENCHMARK_CAPTURE(allocate, shared_top, "-UseTLAB");

}  // namespace
}  // namespace cortado
