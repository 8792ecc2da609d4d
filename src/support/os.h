// What the VM asks of Linux: address space, clocks, machine limits, futexes and mapped files.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace cortado {

struct CgroupLimits;

inline constexpr size_t kHugePageSize = size_t{2} << 20;

size_t page_size();

// Address ranges. Addresses and sizes are multiples of the page size.

// Reserves inaccessible address space; null if there is none.
void* reserve_memory(size_t size, size_t alignment = 0);
// Reserves exactly this range; null if any of it is taken.
void* reserve_memory_at(void* address, size_t size);
// Makes reserved pages readable and writable. They read as zero at first.
[[nodiscard]] bool commit_memory(void* address, size_t size);
// Returns the pages to the system and makes them inaccessible; they stay reserved.
void uncommit_memory(void* address, size_t size);
// Returns the pages to the system. They stay accessible, and read as zero.
void discard_memory(void* address, size_t size);
// Makes committed pages resident, if the system can. Their contents stay as they are.
void populate_memory(void* address, size_t size);
void release_memory(void* address, size_t size);
void advise_huge_pages(void* address, size_t size);

int64_t monotonic_nanos();
int64_t wall_clock_millis();

struct ProcessTimes {
  int64_t user_nanos = 0;
  int64_t system_nanos = 0;
};
ProcessTimes process_times();

// What this process may use, given its affinity mask and its control group.
uint32_t processor_count();
uint64_t physical_memory();
uint64_t physical_memory(const CgroupLimits& limits);

// Raises the soft limit to the hard one.
void raise_open_file_limit();

// Sleeps while `word` holds `expected`; may also return early for no reason.
void futex_wait(const std::atomic<uint32_t>& word, uint32_t expected);
// The same, but returns false if `timeout_nanos` passed.
bool futex_wait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t timeout_nanos);
void futex_wake(const std::atomic<uint32_t>& word, int waiters = 1);
void futex_wake_all(const std::atomic<uint32_t>& word);

// A whole regular file, mapped read-only.
class MappedFile {
 public:
  // At the preferred address if that is free.
  static std::optional<MappedFile> open(const char* path, uintptr_t preferred_address = 0);

  MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  MappedFile& operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MappedFile();

  std::span<const uint8_t> bytes() const { return bytes_; }

 private:
  explicit MappedFile(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  std::span<const uint8_t> bytes_;
};

}  // namespace cortado
