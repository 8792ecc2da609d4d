#include <gtest/gtest.h>

extern "C" int jio_snprintf(char* buffer, size_t size, const char* format, ...);

namespace cortado {
namespace {

TEST(JioSnprintf, GivesTheLengthOrMinusOneAndAlwaysTerminates) {
  char buffer[4];
  EXPECT_EQ(jio_snprintf(buffer, sizeof buffer, "%d", 123), 3);
  EXPECT_EQ(jio_snprintf(buffer, sizeof buffer, "%d", 4567), -1);
  EXPECT_STREQ(buffer, "456");
  EXPECT_EQ(jio_snprintf(buffer, 0, "x"), -1);
}

}  // namespace
}  // namespace cortado
