#include "runtime/threads/safepoint.h"

#include <chrono>

#include "tests/runtime/threads/attached_thread.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

using namespace std::chrono_literals;

class Safepoint : public VmTest {
 protected:
  // Lets another thread count its turns, and tells whether it took one while the world was stopped.
  bool advances_while_stopped(void (*between_turns)(Thread&)) {
    std::atomic<int> turns = 0;
    std::atomic<bool> is_done = false;
    const AttachedThread other([&](Thread& self) {
      for (; !is_done; ++turns) between_turns(self);
    });
    bool advanced = false;
    for (int round = 0; round < 20; ++round) {
      await(thread, [&, seen = turns.load()] { return turns != seen; });
      const StoppedWorld world(thread);
      const int seen = turns;
      std::this_thread::sleep_for(200us);
      advanced |= turns != seen;
    }
    is_done = true;
    return advanced;
  }
};

TEST_F(Safepoint, StopsAThreadAtItsPoll) {
  EXPECT_FALSE(advances_while_stopped([](Thread& self) { self.poll(); }));
}

TEST_F(Safepoint, KeepsASafeThreadFromComingBack) {
  EXPECT_FALSE(advances_while_stopped([](Thread& self) { const SafeScope safe(self); }));
}

TEST_F(Safepoint, ExcludesAnotherRequester) {
  EXPECT_FALSE(advances_while_stopped([](Thread& self) {
    {
      const StoppedWorld world(self);
    }
    self.poll();
  }));
}

TEST_F(Safepoint, AnAttachedThreadKeepsAZoneOfItsStack) {
  const AttachedThread other([](Thread& self) {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    size_t size = 0;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    EXPECT_EQ(self.stack_limit, reinterpret_cast<uintptr_t>(bottom) + kNativeStackZone);
  });
}

}  // namespace
}  // namespace cortado
