#include "code/code_cache.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "code/fault_sites.h"
#include "object/method_area.h"
#include "support/bits.h"
#include "support/check.h"
#include "support/fatal_errors.h"
#include "support/free_list.h"
#include "support/os.h"

namespace cortado {
namespace {

// Enough for every form of instruction and every count of arguments that a program can ask for.
constexpr uint32_t kStubSpace = 4 * MiB;
constexpr uint32_t kStubAlignment = 16;

// A cache of the least size has room for a large program's handlers, and little else.
// A large one also has room for the superinstructions of a start-up image.
uint32_t stub_space_in(uint32_t size) {
  if (size >= CodeCache::kLeastSizeForImage) return 3 * kStubSpace;
  return std::clamp(size / 2, std::min<uint32_t>(448 * KiB, size / 8 * 7), kStubSpace);
}

void* mapped(void* address) {
  if (address == MAP_FAILED) give_up("cannot map the code cache: {}", std::strerror(errno));
  return address;
}

void* map_lazily(size_t size, int sharing) {
  return mapped(mmap(nullptr, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
}

}  // namespace

CodeCache::CodeCache(std::span<std::byte> range)
    : start_(low_address(range.data())),
      size_(static_cast<uint32_t>(range.size())),
      stubs_top_(start_),
      stubs_end_(start_ + stub_space_in(size_)),
      writable_(static_cast<std::byte*>(map_lazily(size_, MAP_SHARED))),
      block_starts_(
          static_cast<CodeAddress*>(map_lazily(size_ / kBlockAlignment * sizeof(CodeAddress), MAP_PRIVATE))),
      free_list_(new FreeList(stubs_end_, start_ + size_ - stubs_end_)),
      fault_sites_(new FaultSites) {
  // An old size of zero maps shared pages a second time. Unlike a memfd, perf takes them as anonymous.
  mapped(mremap(writable_, 0, size_, MREMAP_MAYMOVE | MREMAP_FIXED, range.data()));
  if (mprotect(range.data(), size_, PROT_READ | PROT_EXEC) != 0) mapped(MAP_FAILED);
}

void CodeCache::add_stub(std::span<const uint8_t> code) {
  if (code.size() > stubs_end_ - stubs_top_)
    give_up("no room for the interpreter; raise -XX:ReservedCodeCacheSize");
  std::memcpy(writable(stubs_top_), code.data(), code.size());
  stubs_top_ += align_up(static_cast<uint32_t>(code.size()), kStubAlignment);
}

void CodeCache::end_stub_page() { stubs_top_ = align_up(stubs_top_, static_cast<uint32_t>(page_size())); }

CodeAddress CodeCache::adopt_stubs(size_t size, FaultSites& their_sites) {
  CHECK(size <= stubs_end_ - stubs_top_);
  fault_sites_ = &their_sites;
  return std::exchange(stubs_top_, stubs_top_ + size);
}

std::optional<CodeAddress> CodeCache::allocate_block(uint32_t size) {
  size = align_up(size, kBlockAlignment);
  const std::optional<CodeAddress> start = free_list_->allocate(size);
  if (!start) return std::nullopt;
  std::fill_n(block_starts_ + (*start - start_) / kBlockAlignment, size / kBlockAlignment, *start);
  block_bytes_ += size;
  return start;
}

void CodeCache::free_block(CodeAddress start, uint32_t size) {
  size = align_up(size, kBlockAlignment);
  fault_sites_->remove_between(start, start + size);
  free_list_->free(start, size);
  block_bytes_ -= size;
}

std::optional<CodeAddress> CodeCache::landing_for_fault(uintptr_t pc) const {
  if (pc - start_ >= size_) return std::nullopt;
  return fault_sites_->landing_for(static_cast<CodeAddress>(pc));
}

}  // namespace cortado
