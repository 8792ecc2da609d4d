// The memory that holds machine code: first the stubs and the interpreter, then compiled methods.
//
// The same pages are mapped twice, executable in the method area and writable elsewhere, so no
// address is ever both. Code is named by its executable address, which has 32 bits.
//
// Threads: the two parts are allocated from under their owners' locks; lookups take none.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace cortado {

using CodeAddress = uint32_t;

class FaultSites;
class FreeList;

class CodeCache {
 public:
  static constexpr uint32_t kBlockAlignment = 64;
  static constexpr uint32_t kLeastSizeForImage = 48 << 20;

  // Takes over a reserved range. A cache lasts as long as the process.
  explicit CodeCache(std::span<std::byte> range);

  std::byte* writable(CodeAddress address) const { return writable_ + (address - start_); }

  // Permanent code. Each piece is assembled for the address that next_stub() gives.
  CodeAddress next_stub() const { return stubs_top_; }
  void add_stub(std::span<const uint8_t> code);
  // Those of a start-up image fill whole pages, which the caller maps at the returned address.
  void end_stub_page();
  CodeAddress adopt_stubs(size_t size, FaultSites& their_sites);
  bool has_half_of_stub_space() const { return stubs_end_ - stubs_top_ > stubs_top_ - start_; }
  bool is_stub(CodeAddress address) const { return address < stubs_end_; }

  std::optional<CodeAddress> allocate_block(uint32_t size);
  void free_block(CodeAddress start, uint32_t size);
  CodeAddress block_containing(CodeAddress address) const {
    return block_starts_[(address - start_) / kBlockAlignment];
  }

  FaultSites& fault_sites() const { return *fault_sites_; }
  // Where to go on after a bus error at `pc`, which may lie anywhere.
  std::optional<CodeAddress> landing_for_fault(uintptr_t pc) const;

  size_t block_bytes() const { return block_bytes_; }
  size_t block_capacity() const { return start_ + size_ - stubs_end_; }
  size_t used() const { return stubs_top_ - start_ + block_bytes_; }
  size_t capacity() const { return size_; }

 private:
  CodeAddress start_;
  uint32_t size_;
  CodeAddress stubs_top_;
  CodeAddress stubs_end_;
  std::byte* writable_;
  CodeAddress* block_starts_;
  FreeList* free_list_;
  FaultSites* fault_sites_;
  size_t block_bytes_ = 0;
};

// Set by the interpreter when it starts.
inline CodeCache* code_cache = nullptr;

}  // namespace cortado
