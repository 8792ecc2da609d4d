// The fields of a java.lang.Thread through which the VM and the library tell each other its state.
#pragma once

#include <cstdint>

namespace cortado {

class Thread;

// Sums of JVMTI's thread state bits.
enum class ThreadStatus : int32_t {
  kNew = 0,
  kRunnable = 0x005,
  kSleeping = 0x0e1,
  kWaiting = 0x191,
  kWaitingTimed = 0x1a1,
  kParked = 0x291,
  kParkedTimed = 0x2a1,
  kBlocked = 0x401,
  kTerminated = 0x002,
};

constexpr bool is_waiting(ThreadStatus status) { return (static_cast<int32_t>(status) & 0x080) != 0; }
constexpr bool is_in_object_wait(ThreadStatus status) { return (static_cast<int32_t>(status) & 0x100) != 0; }
constexpr bool is_parked(ThreadStatus status) { return (static_cast<int32_t>(status) & 0x200) != 0; }

// None of these collects, and all accept a thread that has no java.lang.Thread.
ThreadStatus status_of(const Thread& thread);
void set_status(Thread& thread, ThreadStatus status);
bool is_interrupted(Thread& thread);
// Clears the flag, and tells whether it was set.
bool take_interrupt(Thread& thread);

// Shows `status` while the thread blocks.
class StatusScope {
 public:
  StatusScope(Thread& thread, ThreadStatus status) : thread_(thread) { set_status(thread, status); }
  ~StatusScope() { set_status(thread_, ThreadStatus::kRunnable); }
  StatusScope(const StatusScope&) = delete;
  StatusScope& operator=(const StatusScope&) = delete;

 private:
  Thread& thread_;
};

}  // namespace cortado
