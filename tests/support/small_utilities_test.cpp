#include <gtest/gtest.h>

#include "support/bits.h"
#include "support/function_ref.h"
#include "support/nearest_name.h"
#include "support/text.h"

namespace cortado {
namespace {

TEST(Bits, AlignsNumbersAndPointers) {
  EXPECT_EQ(align_up(17, 8), 24);
  EXPECT_EQ(align_up(16U, 8), 16U);
  EXPECT_EQ(align_down(-1, 16), -16);
  EXPECT_EQ(align_up(5 * GiB + 1, MiB), 5 * GiB + MiB);
  alignas(16) char buffer[32] = {};
  EXPECT_EQ(align_up(buffer + 1, 16) - buffer, 16);
  EXPECT_FALSE(is_aligned(buffer + 4, 8));
}

int negate(int value) { return -value; }

TEST(FunctionRef, CallsTheOriginalAndNotACopy) {
  const auto call = [](FunctionRef<int(int)> function) { return function(5); };
  auto accumulate = [sum = 0](int value) mutable { return sum += value; };
  call(accumulate);
  EXPECT_EQ(call(accumulate), 10);
  EXPECT_EQ(call(negate), -5);
}

TEST(Text, IsTakenApartFromTheFront) {
  std::string_view text = "-Da==b";
  EXPECT_FALSE(take_prefix(text, "-X"));
  EXPECT_TRUE(take_prefix(text, "-D"));
  EXPECT_EQ(take_until(text, '='), "a");
  EXPECT_EQ(take_until(text, '='), "");
  EXPECT_EQ(take_until(text, '='), "b");
  EXPECT_TRUE(text.empty());
}

TEST(NearestName, SuggestsOnlyWhatIsClose) {
  NearestName nearest("usetlb");
  nearest.consider("PrintCompilation");
  EXPECT_EQ(nearest.suggestion(), "");
  nearest.consider("UseTLABs");
  nearest.consider("UseTLAB");
  EXPECT_EQ(nearest.suggestion(), ". Did you mean 'UseTLAB'?");
}

}  // namespace
}  // namespace cortado
