#include "code/fault_sites.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

TEST(FaultSites, CoverTheirStartButNotTheirEnd) {
  FaultSites sites;
  sites.add({10, 14, 100});
  EXPECT_EQ(sites.landing_for(9), std::nullopt);
  EXPECT_EQ(sites.landing_for(10), 100U);
  EXPECT_EQ(sites.landing_for(14), std::nullopt);
}

TEST(FaultSites, GoWithTheirBlockAlone) {
  FaultSites sites;
  for (const uint32_t start : {60U, 124U, 128U}) sites.add({start, start + 4, start + 1000});
  sites.remove_between(64, 128);
  EXPECT_EQ(sites.landing_for(60), 1060U);
  EXPECT_EQ(sites.landing_for(124), std::nullopt);
  EXPECT_EQ(sites.landing_for(128), 1128U);
}

}  // namespace
}  // namespace cortado
