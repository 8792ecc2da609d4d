#include "support/os.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <ctime>

#include "support/bits.h"
#include "support/cgroup.h"
#include "support/check.h"
#include "support/flags.h"

namespace cortado {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;

void* map_inaccessible(void* address, size_t size, int placement) {
  void* start =
      mmap(address, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0);
  return start == MAP_FAILED ? nullptr : start;
}

long futex(const std::atomic<uint32_t>& word, int operation, uint32_t value, const timespec* timeout) {
  return syscall(SYS_futex, &word, operation, value, timeout, nullptr, 0);
}

const CgroupLimits& own_cgroup_limits() {
  static const CgroupLimits limits = read_cgroup_limits("/proc/self/cgroup", "/sys/fs/cgroup");
  return limits;
}

}  // namespace

size_t page_size() { return static_cast<size_t>(getpagesize()); }

void* reserve_memory(size_t size, size_t alignment) {
  if (alignment <= page_size()) return map_inaccessible(nullptr, size, 0);
  auto* padded = static_cast<char*>(map_inaccessible(nullptr, size + alignment, 0));
  if (padded == nullptr) return nullptr;
  char* start = align_up(padded, alignment);
  if (start != padded) release_memory(padded, start - padded);
  release_memory(start + size, padded + alignment - start);
  return start;
}

void* reserve_memory_at(void* address, size_t size) {
  void* start = map_inaccessible(address, size, MAP_FIXED_NOREPLACE);
  if (start == nullptr || start == address) return start;
  // Kernels before 4.17 take the address as a hint.
  release_memory(start, size);
  return nullptr;
}

bool commit_memory(void* address, size_t size) {
  return mprotect(address, size, PROT_READ | PROT_WRITE) == 0;
}

void uncommit_memory(void* address, size_t size) {
  // Mapping over the range would also free it, but would forget the advice on huge pages.
  CHECK(madvise(address, size, MADV_DONTNEED) == 0 && mprotect(address, size, PROT_NONE) == 0);
}

void discard_memory(void* address, size_t size) { CHECK(madvise(address, size, MADV_DONTNEED) == 0); }

void populate_memory(void* address, size_t size) { madvise(address, size, MADV_POPULATE_WRITE); }

void release_memory(void* address, size_t size) { CHECK(munmap(address, size) == 0); }

void advise_huge_pages(void* address, size_t size) { madvise(address, size, MADV_HUGEPAGE); }

int64_t monotonic_nanos() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * kNanosPerSecond + now.tv_nsec;
}

int64_t wall_clock_millis() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

uint32_t processor_count() {
  if (flags().ActiveProcessorCount != 0) return flags().ActiveProcessorCount;
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof(allowed), &allowed) == 0;
  const auto count = static_cast<uint32_t>(known ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN));
  return std::min(count, own_cgroup_limits().processors);
}

uint64_t physical_memory() { return physical_memory(own_cgroup_limits()); }

uint64_t physical_memory(const CgroupLimits& limits) {
  return std::min(sysconf(_SC_PHYS_PAGES) * page_size(), limits.memory);
}

ProcessTimes process_times() {
  rusage usage{};
  CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
  const auto in_nanos = [](timeval time) { return (time.tv_sec * 1'000'000 + time.tv_usec) * 1000; };
  return {in_nanos(usage.ru_utime), in_nanos(usage.ru_stime)};
}

void raise_open_file_limit() {
  rlimit limit{};
  CHECK(getrlimit(RLIMIT_NOFILE, &limit) == 0);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);  // If this is refused, the old limit serves.
}

void futex_wait(const std::atomic<uint32_t>& word, uint32_t expected) {
  futex(word, FUTEX_WAIT_PRIVATE, expected, nullptr);
}

bool futex_wait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t timeout_nanos) {
  if (timeout_nanos <= 0) return false;
  const timespec timeout{timeout_nanos / kNanosPerSecond, timeout_nanos % kNanosPerSecond};
  return futex(word, FUTEX_WAIT_PRIVATE, expected, &timeout) == 0 || errno != ETIMEDOUT;
}

void futex_wake(const std::atomic<uint32_t>& word, int waiters) {
  futex(word, FUTEX_WAKE_PRIVATE, waiters, nullptr);
}

void futex_wake_all(const std::atomic<uint32_t>& word) { futex_wake(word, INT_MAX); }

std::optional<MappedFile> MappedFile::open(const char* path, uintptr_t preferred_address) {
  const int descriptor = ::open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  struct stat status{};
  const bool is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  const size_t size = is_regular ? status.st_size : 0;
  void* start = size == 0 ? nullptr
                          : mmap(reinterpret_cast<void*>(preferred_address), size, PROT_READ, MAP_PRIVATE,
                                 descriptor, 0);
  close(descriptor);
  if (!is_regular || start == MAP_FAILED) return std::nullopt;
  return MappedFile({static_cast<const uint8_t*>(start), size});
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<uint8_t*>(bytes_.data()), bytes_.size());
}

}  // namespace cortado
