#include "runtime/threads/signals.h"

#include <csignal>

#include "tests/vm_fixture.h"

namespace cortado {
namespace {

using SignalActions = VmTest;

TEST_F(SignalActions, ANativeHandlerIsPutBackWithItsFlags) {
  struct sigaction before{};
  struct sigaction after{};
  sigaction(SIGABRT, nullptr, &before);
  ASSERT_NE(before.sa_flags & SA_SIGINFO, 0);
  const SignalAction displaced = register_signal(thread, SIGABRT, SignalAction::kIgnore).value();
  ASSERT_EQ(register_signal(thread, SIGABRT, displaced).value(), SignalAction::kIgnore);
  sigaction(SIGABRT, nullptr, &after);
  EXPECT_EQ(after.sa_flags, before.sa_flags);
}

}  // namespace
}  // namespace cortado
