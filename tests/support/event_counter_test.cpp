#include "support/event_counter.h"

#include <gtest/gtest.h>

#include <thread>

namespace cortado {
namespace {

EventCounter tosses{"tosses", "Of a coin"};

TEST(EventCounter, IsListedOnceDefined) {
  const EventCounter* each = EventCounter::first;
  while (each != nullptr && each != &tosses) each = each->next;
  EXPECT_EQ(each, &tosses);
}

TEST(EventCounter, LosesNothingAmongThreadsAndCountsOnlyWhenOn) {
  constexpr int kEach = 100'000;
  const auto toss = [] {
    for (int i = 0; i < kEach; ++i) tosses.add();
  };
  toss();
  EventCounter::is_counting = true;
  std::thread other(toss);
  toss();
  other.join();
  EventCounter::is_counting = false;
  EXPECT_EQ(tosses.count(), 2 * kEach);
}

}  // namespace
}  // namespace cortado
