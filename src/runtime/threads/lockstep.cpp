#include "runtime/threads/lockstep.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "object/class.h"
#include "object/method.h"
#include "runtime/execution/stack_walk.h"
#include "runtime/threads/thread.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr int64_t kLongestTurnNanos = 1'000'000'000;

enum State : uint32_t { kAwaitsTurn, kHasTurn, kBlocked };

struct Member {
  std::atomic<const Thread*> thread{nullptr};
  std::atomic<uint32_t> state{kAwaitsTurn};
};

// Further cleaners run freely.
constinit std::array<Member, 64> members;

Member* member_for(const Thread* thread) {
  if (!flags().Deterministic) return nullptr;
  const auto found =
      std::ranges::find(members, thread, [](const Member& member) { return member.thread.load(); });
  return found != members.end() ? &*found : nullptr;
}

bool is_started_by_reference_code(Thread& parent) {
  bool is_reference_code = false;
  for_each_java_frame(parent, [&](const JavaFrame& frame) {
    const std::string_view holder = frame.method->holder->name.view();
    is_reference_code = holder == "java/lang/ref/Reference" || holder == "jdk/internal/ref/CleanerImpl" ||
                        (holder == "java/lang/ref/Finalizer" && frame.method->name.view() == "<clinit>");
    return holder == "java/lang/Thread";
  });
  return is_reference_code;
}

void set_state(Member& member, State state) {
  member.state = state;
  futex_wake_all(member.state);
}

void run_turn(Thread& thread, Member& member, State expected, FunctionRef<void()> wake) {
  uint32_t state = expected;
  const bool starts_turn = member.state.compare_exchange_strong(state, kHasTurn);
  wake();
  if (!starts_turn) return;
  const SafeScope safe(thread);
  while (member.state == kHasTurn && futex_wait(member.state, kHasTurn, kLongestTurnNanos)) {
  }
}

}  // namespace

void enlist_if_reference_thread(Thread& parent, Thread& child) {
  if (!flags().Deterministic || !is_started_by_reference_code(parent)) return;
  for (Member& member : members) {
    const Thread* vacant = nullptr;
    if (member.thread.compare_exchange_strong(vacant, &child)) return set_state(member, kAwaitsTurn);
  }
}

bool is_in_lockstep(const Thread& thread) { return member_for(&thread) != nullptr; }

void await_turn(Thread& thread, Patience patience) {
  Member* member = member_for(&thread);
  if (member == nullptr) return;
  const SafeScope safe(thread);
  while (member->state == kAwaitsTurn) {
    if (!futex_wait(member->state, kAwaitsTurn, kLongestTurnNanos) && patience == Patience::kLimited) return;
  }
}

void end_turn(Thread& thread, Until until) {
  if (Member* member = member_for(&thread))
    set_state(*member, until == Until::kWoken ? kBlocked : kAwaitsTurn);
}

void leave_lockstep(Thread& thread) {
  Member* member = member_for(&thread);
  if (member == nullptr) return;
  set_state(*member, kBlocked);
  member->thread = nullptr;
}

void give_turns(Thread& thread) {
  for (Member& member : members) {
    if (member.thread != nullptr)
      run_turn(thread, member, kAwaitsTurn, [&] { futex_wake_all(member.state); });
  }
}

void wake_for_a_turn(Thread& thread, Thread& sleeper, FunctionRef<void()> wake) {
  Member* member = member_for(&sleeper);
  if (member == nullptr) return wake();
  run_turn(thread, *member, kBlocked, wake);
}

}  // namespace cortado
