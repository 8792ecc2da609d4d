#include "runtime/recent_events.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace cortado {
namespace {

std::vector<std::string> subjects() {
  std::vector<std::string> all;
  for_each_recent_event([&](const RecentEvent& event) { all.emplace_back(event.subject()); });
  return all;
}

TEST(RecentEvents, KeepTheLatestInOrder) {
  for (uint32_t i = 0; i <= 100; ++i) record_event(RecentEvent::Kind::kCompiled, "C", std::to_string(i));
  const std::vector<std::string> kept = subjects();
  ASSERT_EQ(kept.size(), 64);
  EXPECT_EQ(kept.front(), "C.37");
  EXPECT_EQ(kept.back(), "C.100");
}

TEST(RecentEvents, KeepTheEndsOfLongNames) {
  record_event(RecentEvent::Kind::kCompiled, std::string(500, 'p') + "C", std::string(500, 'm'));
  EXPECT_EQ(subjects().back(), std::string(57, 'p') + "C." + std::string(58, 'm'));
}

}  // namespace
}  // namespace cortado
