#include "runtime/monitoring/memory_areas.h"

#include <sys/mman.h>

#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/monitoring/memory_pools.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread.h"
#include "support/flags.h"
#include "support/host.h"
#include "support/os.h"

namespace cortado {
namespace {

constinit KnownClass bits{"java/nio/Bits"};
constinit KnownField<Object> buffer_capacities{bits, "TOTAL_CAPACITY"};
constinit KnownField<Object> buffer_memory{bits, "RESERVED_MEMORY"};
constinit KnownClass atomic_long{"java/util/concurrent/atomic/AtomicLong"};
constinit KnownField<int64_t> atomic_value{atomic_long, "value"};

// From the top, since a process's first stack is mapped only as far as it has grown.
size_t resident_bytes(std::span<std::byte> stack) {
  size_t bytes = 0;
  unsigned char state = 0;
  for (std::byte* page = align_down(&stack.back(), page_size());
       page >= stack.data() && mincore(page, 1, &state) == 0; page -= page_size()) {
    if ((state & 1) != 0) bytes += page_size();
  }
  return bytes;
}

MemoryArea stacks(const StoppedWorld& world) {
  SpaceUsage usage;
  size_t count = 0;
  world.for_each_thread([&](Thread& thread) {
    if (thread.stack.empty()) return;
    ++count;
    if (thread.anchor.sp != nullptr)
      usage.used += thread.stack.data() + thread.stack.size() - thread.anchor.sp;
    usage.committed += resident_bytes(thread.stack);
    usage.limit += thread.stack.size();
  });
  return {fmt::format("Stacks ({} threads)", count), usage};
}

MemoryArea string_pool() {
  const StringPoolUsage pool = string_pool_usage();
  return {fmt::format("String pool ({} strings)", pool.strings), {0, pool.used, pool.committed, kNoLimit}};
}

MemoryArea symbols() {
  const SymbolTableUsage table = symbol_table_usage();
  return {fmt::format("Symbols ({} names)", table.symbols), {0, table.bytes, table.committed, kNoLimit}};
}

// The class library keeps these counts.
MemoryArea direct_memory(size_t heap_limit) {
  const auto read = [](KnownField<Object>& counter) -> size_t {
    const Class* cls = bits.if_loaded();
    return cls != nullptr && cls->is_initialized() ? atomic_value.get(counter.get(counter.statics())) : 0;
  };
  const size_t limit = is_flag_set(Flag::MaxDirectMemorySize) ? flags().MaxDirectMemorySize : heap_limit;
  return {"Direct memory", {0, read(buffer_capacities), read(buffer_memory), limit}};
}

std::string in_kib(size_t bytes) {
  return bytes == kNoLimit ? "none" : fmt::format("{}K", (bytes + KiB - 1) / KiB);
}

}  // namespace

std::vector<MemoryArea> measure_memory_areas(Thread& thread) {
  const StoppedWorld world(thread);
  const auto [eden, survivor, old] = heap().usage();
  return {stacks(world),
          {"Heap: eden", eden},
          {"Heap: survivors", survivor},
          {"Heap: old", old},
          {"Metaspace", usage_of(Pool::kMetaspace)},
          {"Code cache", usage_of(Pool::kCodeCache)},
          string_pool(),
          symbols(),
          direct_memory(eden.limit + survivor.limit + old.limit)};
}

void print_memory_areas(Thread& thread) {
  static constexpr std::string_view kRow = "{:32}{:>12}{:>12}{:>12}\n";
  std::string table = fmt::format(kRow, "Area", "Used", "Committed", "Limit");
  for (const auto& [name, usage] : measure_memory_areas(thread))
    table += fmt::format(kRow, name, in_kib(usage.used), in_kib(usage.committed), in_kib(usage.limit));
  print_message(stdout, table);
}

}  // namespace cortado
