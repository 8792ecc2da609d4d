#include "gc/reservation.h"

#include "support/bits.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {

Reservation::Reservation(size_t size)
    : size_(align_up(size, page_size())),
      start_(static_cast<std::byte*>(reserve_memory(size_, kHugePageSize))) {}

Reservation::~Reservation() {
  if (start_ != nullptr) release_memory(start_, size_);
}

bool Reservation::commit_all() {
  if (start_ == nullptr) return false;
  prefer_huge_pages({start_, size_});
  return commit_memory(start_, size_);
}

void prefer_huge_pages(std::span<std::byte> range) {
  if (!flags().UseTransparentHugePages || range.size() <= kHugePageSize) return;
  advise_huge_pages(range.data() + kHugePageSize, range.size() - kHugePageSize);
}

}  // namespace cortado
