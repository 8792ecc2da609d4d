// Unsafe's native allocation and bulk operations. The library has checked their arguments.
#include <cstdlib>
#include <cstring>

#include "jdk/bind_native.h"
#include "jdk/unsafe_address.h"
#include "runtime/execution/memory_faults.h"
#include "runtime/leaves/move_elements.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

using Self = Ref<Object>;

int64_t allocate(Thread& /*thread*/, Self /*unsafe*/, int64_t size) {
  return reinterpret_cast<int64_t>(std::malloc(size));
}

int64_t reallocate(Thread& /*thread*/, Self /*unsafe*/, int64_t address, int64_t size) {
  return reinterpret_cast<int64_t>(std::realloc(unsafe_address(nullptr, address), size));
}

void deallocate(Thread& /*thread*/, Self /*unsafe*/, int64_t address) {
  std::free(unsafe_address(nullptr, address));
}

Result<void> fill(Thread& thread, Self /*unsafe*/, Ref<Object> base, int64_t offset, int64_t size,
                  int8_t value) {
  void* to = unsafe_address(base, offset);
  return access_native_memory(thread, [&] { std::memset(to, value, size); });
}

Result<void> copy(Thread& thread, Self /*unsafe*/, Ref<Object> source, int64_t source_offset,
                  Ref<Object> target, int64_t target_offset, int64_t size) {
  std::byte* to = unsafe_address(target, target_offset);
  const std::byte* from = unsafe_address(source, source_offset);
  return access_native_memory(thread, [&] { move_elements(to, from, size); });
}

template <typename T, T (*kSwap)(T)>
void move_swapped(std::byte* to, const std::byte* from, size_t size) {
  const bool upwards = to <= from;
  for (size_t done = 0; done < size; done += sizeof(T)) {
    const size_t at = upwards ? done : size - sizeof(T) - done;
    T element;
    std::memcpy(&element, from + at, sizeof(T));
    element = kSwap(element);
    std::memcpy(to + at, &element, sizeof(T));
  }
}

uint16_t swap16(uint16_t bits) { return __builtin_bswap16(bits); }
uint32_t swap32(uint32_t bits) { return __builtin_bswap32(bits); }
uint64_t swap64(uint64_t bits) { return __builtin_bswap64(bits); }

Result<void> copy_swapped(Thread& thread, Self /*unsafe*/, Ref<Object> source, int64_t source_offset,
                          Ref<Object> target, int64_t target_offset, int64_t size, int64_t element_size) {
  std::byte* to = unsafe_address(target, target_offset);
  const std::byte* from = unsafe_address(source, source_offset);
  return access_native_memory(thread, [&] {
    switch (element_size) {
      case 2: move_swapped<uint16_t, swap16>(to, from, size); break;
      case 4: move_swapped<uint32_t, swap32>(to, from, size); break;
      default: move_swapped<uint64_t, swap64>(to, from, size); break;
    }
  });
}

// The library makes no such call while DATA_CACHE_LINE_FLUSH_SIZE is zero.
Result<void> refuse_writeback(Thread& thread, Self /*unsafe*/) {
  return raise(thread, Throwable::kUnsupportedOperationException, "Cache lines cannot be written back");
}

Result<void> refuse_line_writeback(Thread& thread, Self unsafe, int64_t /*address*/) {
  return refuse_writeback(thread, unsafe);
}

}  // namespace

NativeTable unsafe_memory_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<allocate>("allocateMemory0"),
      bind_native<reallocate>("reallocateMemory0"),
      bind_native<deallocate>("freeMemory0"),
      bind_native<fill>("setMemory0"),
      bind_native<copy>("copyMemory0"),
      bind_native<copy_swapped>("copySwapMemory0"),
      bind_native<refuse_line_writeback>("writeback0"),
      bind_native<refuse_writeback>("writebackPreSync0"),
      bind_native<refuse_writeback>("writebackPostSync0"),
  };
  return kTable;
}

}  // namespace cortado
