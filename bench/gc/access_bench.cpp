// What it costs to reach an object through a handle, and to store a reference with the write barrier.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>
#include <vector>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

// Nodes in a random order. No collection runs, so they stay where they are.
struct Nodes {
  explicit Nodes(size_t count) {
    for (size_t index = 0; index < count; ++index) handles.push_back(heap.root(heap.new_node()));
    CHECK(heap.count(Collection::kYoung) == 0);
    std::ranges::shuffle(handles, std::minstd_rand(1));
    for (const Handle<Object> handle : handles) refs.push_back(handle.compressed());
  }

  TestHeap heap{"InitialHeapSize=256m", "MaxHeapSize=256m", "NewSize=64m", "MaxNewSize=64m"};
  std::vector<Handle<Object>> handles;
  std::vector<HeapRef> refs;
};

// Each node says which is next, so the loads cannot overlap and the time is their latency.
template <typename Reach>
void chase(benchmark::State& state, Reach reach) {
  Nodes nodes(state.range(0));
  for (int64_t index = 0; index < state.range(0); ++index)
    nodes.handles[index]->field<int64_t>(NodeLayout::kValue) = (index + 1) % state.range(0);
  int64_t next = 0;
  for ([[maybe_unused]] auto turn : state) next = value_of(reach(nodes, next));
  benchmark::DoNotOptimize(next);
}

void reach_by_direct_pointer(benchmark::State& state) {
  chase(state, [](const Nodes& nodes, int64_t index) { return decode_non_null(nodes.refs[index]); });
}

void reach_by_handle(benchmark::State& state) {
  chase(state, [](const Nodes& nodes, int64_t index) { return nodes.handles[index].raw(); });
}

template <typename Store>
void store_into_all(benchmark::State& state, Store store) {
  const Nodes nodes(state.range(0));
  const Object* value = nodes.handles[0].raw();
  for ([[maybe_unused]] auto turn : state) {
    for (const HeapRef ref : nodes.refs) store(decode_non_null(ref), value);
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void store_with_barrier(benchmark::State& state) {
  store_into_all(state, [](Object* node, const Object* value) { node->store_ref(NodeLayout::kLeft, value); });
}

void store_without_barrier(benchmark::State& state) {
  store_into_all(state, [](Object* node, const Object* value) {
    node->field<HeapRef>(NodeLayout::kLeft) = encode(value);
  });
}

// Within the first-level cache, and far beyond the second.
BENCHMARK(reach_by_direct_pointer)->Arg(512)->Arg(1 << 20);
BENCHMARK(reach_by_handle)->Arg(512)->Arg(1 << 20);
BENCHMARK(store_without_barrier)->Arg(512)->Arg(1 << 20);
BENCHMARK(store_with_barrier)->Arg(512)->Arg(1 << 20);

}  // namespace
}  // namespace cortado
