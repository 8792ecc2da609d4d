#include "lab/explain/stepper.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "lab/explain/trace.h"
#include "lab/terminal.h"
#include "support/format.h"
#include "support/text.h"

namespace cortado::lab {
namespace {

using testing::HasSubstr;

// A method of a hundred bytecodes, stepped at the given one, and then half a record.
Json trace_at(int bci) {
  Json step =
      R"({"event": "step", "thread": "main", "activation": 1, "depth": 1, "method": "A.f", "descriptor": "()V", "line": -1,
    "bytecode": "nop", "stack": [{"value": "1"}, {"value": "2"}],
    "locals": [{"index": 0, "name": "n\u001b", "value": "7"}, {"index": 1}, {"index": 2, "value": "8"}]})"_json;
  step["bci"] = bci;
  for (int i = 0; i < 100; ++i) step["listing"].push_back({{"bci", i}, {"line", -1}, {"bytecode", "nop"}});
  Json document;
  add_trace(document, step.dump() + "\n{\"event\": \"st", Json::array());
  return document;
}

TEST(Stepper, KeysMoveWithinTheTrace) {
  EXPECT_EQ(step_after_keys("nn\x1b[C\x1b[D", 0, 10), 2U);
  EXPECT_EQ(step_after_keys("p?", 0, 10), 0U);
  EXPECT_EQ(step_after_keys("Gn", 3, 10), 9U);
  EXPECT_EQ(step_after_keys("g ", 7, 10), 1U);
  EXPECT_EQ(step_after_keys("nq", 0, 10), std::nullopt);
}

TEST(Stepper, ShowsTheStackFromItsTopAndTheLocalsThatAreSet) {
  const std::string screen = step_screen(trace_at(0), 0, {80, 24});
  EXPECT_THAT(screen, testing::ContainsRegex("top first\n[^\n]*[|]   2\n[^\n]*[|]   1\n"));
  EXPECT_THAT(screen, testing::ContainsRegex("n.x1b = 7\n[^\n]*#2 = 8\n"));
}

TEST(Stepper, KeepsTheCurrentBytecodeOnAScreenOfAnySize) {
  for (const int bci : {0, 50, 99}) {
    for (const TerminalSize size : {TerminalSize{80, 24}, {40, 6}, {200, 200}}) {
      const std::string screen = step_screen(trace_at(bci), 0, size);
      EXPECT_THAT(screen, HasSubstr(fmt::format("=> {:>7}: nop", bci)));
      EXPECT_LT(std::ranges::count(screen, '\n'), size.rows);
      for (std::string_view rest = screen; !rest.empty();)
        EXPECT_LE(count_characters(take_until(rest, '\n')), size.columns);
    }
  }
}

// Reads until the text has come, and returns whether it did.
bool await(int terminal, std::string_view text) {
  constexpr int kPatienceMillis = 30'000;
  std::string output;
  pollfd request{terminal, POLLIN, 0};
  for (char byte = 0; !output.ends_with(text); output += byte) {
    if (poll(&request, 1, kPatienceMillis) != 1 || read(terminal, &byte, 1) != 1) return false;
  }
  return true;
}

TEST(Stepper, StepsOnATerminalAndRestoresIt) {
  int terminal = 0;
  int child_side = 0;
  ASSERT_EQ(openpty(&terminal, &child_side, nullptr, nullptr, nullptr), 0);
  termios before{};
  tcgetattr(child_side, &before);
  const pid_t child = fork();
  if (child == 0) {
    dup2(child_side, STDIN_FILENO);
    dup2(child_side, STDOUT_FILENO);
    execl(CORTADO_LAB, CORTADO_LAB, "explain", "--trace", "explained.Explained.square", "-cp",
          CORTADO_TEST_CLASSES, "explained.Explained", "1", nullptr);
    _exit(1);
  }
  const auto press = [&](std::string_view keys, std::string_view answer) {
    return write(terminal, keys.data(), keys.size()) == std::ssize(keys) && await(terminal, answer);
  };
  ASSERT_TRUE(await(terminal, "Step 1 of 10"));
  EXPECT_TRUE(press("G", "The method returns 16"));
  EXPECT_TRUE(press("\x1b[D", "Step 9 of 10"));
  EXPECT_TRUE(press("q", "\x1b[?25h\x1b[?1049l"));
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  termios after{};
  tcgetattr(child_side, &after);
  EXPECT_EQ(after.c_lflag, before.c_lflag);
  close(terminal);
  close(child_side);
}

}  // namespace
}  // namespace cortado::lab
