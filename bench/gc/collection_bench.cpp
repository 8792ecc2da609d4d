// Live bytes a second that each collector gets through, on a binary tree.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

constexpr size_t kNodes = size_t{1} << 20;

enum class Placement : uint8_t { kInOrder, kShuffled };

Object* link_tree(std::span<Object*> nodes) {
  if (nodes.empty()) return nullptr;
  const std::span<Object*> rest = nodes.subspan(1);
  nodes[0]->store_ref(NodeLayout::kLeft, link_tree(rest.first(rest.size() / 2)));
  nodes[0]->store_ref(NodeLayout::kRight, link_tree(rest.subspan(rest.size() / 2)));
  return nodes[0];
}

// In an empty eden, with a dead node after every live one.
Object* build_tree(TestHeap& heap, Placement placement) {
  std::vector<Object*> nodes(kNodes);
  for (Object*& node : nodes) {
    node = heap.new_node();
    heap.new_node();
  }
  if (placement == Placement::kShuffled) std::ranges::shuffle(nodes, std::minstd_rand(1));
  return link_tree(nodes);
}

void collect(benchmark::State& state, Collection collection, Placement placement) {
  TestHeap heap({"InitialHeapSize=1g", "MaxHeapSize=1g", "NewSize=320m", "MaxNewSize=320m"});
  const Handle<Object> tree = heap.root(nullptr);
  for ([[maybe_unused]] auto turn : state) {
    state.PauseTiming();
    *tree.cell() = HeapRef::kNull;
    heap.collect(Collection::kFull);
    *tree.cell() = encode(build_tree(heap, placement));
    state.ResumeTiming();
    heap.collect(collection);
  }
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(kNodes * heap.node_class.instance_size));
}

BENCHMARK_CAPTURE(collect, copy_in_order, Collection::kYoung, Placement::kInOrder)->UseRealTime();
BENCHMARK_CAPTURE(collect, copy_shuffled, Collection::kYoung, Placement::kShuffled)->UseRealTime();
BENCHMARK_CAPTURE(collect, compact_in_order, Collection::kFull, Placement::kInOrder)->UseRealTime();
BENCHMARK_CAPTURE(collect, compact_shuffled, Collection::kFull, Placement::kShuffled)->UseRealTime();

}  // namespace
}  // namespace cortado
