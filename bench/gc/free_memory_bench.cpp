// The heap's pointer bump against the code cache's free list, on the same sizes. Both only find an
// address. The list also takes each block back, as the heap's collector does for all at once.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "code/code_cache.h"
#include "gc/tlab.h"
#include "support/bits.h"
#include "support/check.h"
#include "support/free_list.h"

namespace cortado {
namespace {

constexpr uint32_t kBlocks = 4096;
constexpr uint32_t kRoom = 16 * MiB;

struct Block {
  uint32_t size;
  uint32_t start = 0;
};

std::vector<Block> random_blocks() {
  std::minstd_rand random(1);
  std::vector<Block> blocks(kBlocks);
  for (Block& block : blocks) block.size = (1 + random() % 32) * CodeCache::kBlockAlignment;
  return blocks;
}

void find_memory_by_pointer_bump(benchmark::State& state) {
  const std::vector<Block> blocks = random_blocks();
  std::vector<std::byte> memory(kRoom);
  Tlab tlab;
  // In the VM, the buffer's top lives in memory too.
  benchmark::DoNotOptimize(&tlab);
  for ([[maybe_unused]] auto turn : state) {
    tlab.top = memory.data();
    tlab.end = memory.data() + kRoom;
    for (const Block& block : blocks) benchmark::DoNotOptimize(tlab.try_allocate(block.size));
  }
  state.SetItemsProcessed(state.iterations() * kBlocks);
}

void find_memory_in_free_list(benchmark::State& state) {
  std::vector<Block> blocks = random_blocks();
  std::vector<uint32_t> order_of_death(kBlocks);
  std::iota(order_of_death.begin(), order_of_death.end(), 0);
  std::ranges::shuffle(order_of_death, std::minstd_rand(2));
  FreeList list(0, kRoom);
  for ([[maybe_unused]] auto turn : state) {
    for (Block& block : blocks) {
      block.start = list.allocate(block.size).value_or(kRoom);
      CHECK(block.start != kRoom);
    }
    for (const uint32_t index : order_of_death) list.free(blocks[index].start, blocks[index].size);
  }
  state.SetItemsProcessed(state.iterations() * kBlocks);
}

BENCHMARK(find_memory_by_pointer_bump);
BENCHMARK(find_memory_in_free_list);

}  // namespace
}  // namespace cortado
