#include "runtime/leaves/array_loops.h"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <random>

#include "object/layout.h"

namespace cortado {
namespace {

// A page between two that fault. Rows start just after an array's header, or end with the page.
template <typename T, int kWidth>
void check_every_row(BasicType type) {
  constexpr size_t kPage = 4096;
  auto* pages =
      static_cast<std::byte*>(mmap(nullptr, 3 * kPage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(pages + kPage, kPage, PROT_READ | PROT_WRITE), 0);
  T* const first = reinterpret_cast<T*>(pages + kPage + static_cast<int32_t>(ArrayLayout::elements(type)));
  T* const end = reinterpret_cast<T*>(pages + 2 * kPage);
  std::mt19937 random(17);
  for (size_t count = 0; count <= 130; ++count) {
    for (T* row : {first, first + 1 + random() % 31, end - count}) {
      std::fill(first, end, 1);
      fill_elements<kWidth>(row, count, T{2});
      ASSERT_EQ(std::count(first, end, 2), count);
      ASSERT_EQ(first_equal_to<kWidth>(T{1}, row, count), count);
      for (size_t at = count; at-- > 0;) {
        row[at] = 1;
        ASSERT_EQ(first_equal_to<kWidth>(T{1}, row, count), at);
      }
      uint32_t hash = 7;
      for (size_t at = 0; at < count; ++at) {
        row[at] = static_cast<T>(random());
        hash = 31 * hash + row[at];
      }
      ASSERT_EQ(polynomial_hash<kWidth>(7, row, count), static_cast<int32_t>(hash));
    }
  }
  munmap(pages, 3 * kPage);
}

template <int kWidth>
void check_every_type() {
  check_every_row<int8_t, kWidth>(BasicType::kByte);
  check_every_row<uint16_t, kWidth>(BasicType::kChar);
  check_every_row<int32_t, kWidth>(BasicType::kInt);
}

TEST(ArrayLoops, MatchPlainLoopsAndStayWithinTheObjectWithSse2) { check_every_type<kSse2>(); }

TEST(ArrayLoops, MatchPlainLoopsAndStayWithinTheObjectWithAvx2) {
  if (!uses_avx2()) GTEST_SKIP() << "AVX2 is not available.";
  check_every_type<kAvx2>();
}

}  // namespace
}  // namespace cortado
