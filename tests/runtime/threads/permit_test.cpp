#include "runtime/threads/permit.h"

#include <gtest/gtest.h>

#include <thread>

#include "support/os.h"

namespace cortado {
namespace {

TEST(Permit, RemembersOneEarlyWakeUp) {
  Permit permit;
  permit.give();
  permit.give();
  EXPECT_TRUE(permit.take());
  EXPECT_FALSE(permit.try_take());
}

TEST(Permit, GivesUpNoEarlierThanTheDeadline) {
  Permit permit;
  const Deadline deadline = deadline_after_millis(5);
  EXPECT_FALSE(permit.take(deadline));
  EXPECT_GE(monotonic_nanos(), static_cast<int64_t>(deadline));
}

TEST(Permit, DeadlinesSaturate) {
  EXPECT_EQ(deadline_after_nanos(INT64_MAX), Deadline::kNever);
  EXPECT_EQ(deadline_after_millis(INT64_MAX / 2), Deadline::kNever);
}

TEST(Permit, HandsOverWithoutLosingATurn) {
  constexpr int kTurns = 2000;
  Permit ping;
  Permit pong;
  int count = 0;
  const std::jthread other([&] {
    for (int turn = 1; turn <= kTurns; ++turn) {
      ping.take();
      ++count;
      pong.give();
    }
  });
  for (int turn = 1; turn <= kTurns; ++turn) {
    ping.give();
    pong.take();
    EXPECT_EQ(count, turn);
  }
}

}  // namespace
}  // namespace cortado
