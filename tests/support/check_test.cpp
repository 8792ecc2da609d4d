#include "support/check.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

TEST(CheckDeathTest, NamesTheConditionAndThePlace) {
  const int two = 2;
  EXPECT_DEATH(CHECK(two == 3), "check_test.cpp:[0-9]+: check failed: two == 3");
  EXPECT_DEATH(fatal("{} of {:.1f}", 1, 2.0), "fatal error: 1 of 2.0");
}

TEST(Dcheck, IsEvaluatedOnlyInDebugBuilds) {
  int evaluations = 0;
  DCHECK(++evaluations > 0);
  EXPECT_EQ(evaluations, kDebugBuild ? 1 : 0);
}

}  // namespace
}  // namespace cortado
