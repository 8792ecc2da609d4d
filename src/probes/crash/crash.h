// What is known of a crash when its signal arrives.
#pragma once

#include <ucontext.h>

#include <csignal>
#include <cstdint>

namespace cortado {

class Thread;

struct Crash {
  uintptr_t pc() const { return registers.gregs[REG_RIP]; }
  uintptr_t sp() const { return registers.gregs[REG_RSP]; }
  // By kill or raise, and not by an instruction.
  bool was_sent() const { return signal.si_code <= 0; }

  const siginfo_t& signal;
  mcontext_t& signal_frame;  // The kernel's copy of the registers, from which unwinding starts.
  mcontext_t registers;
  Thread* thread;             // Null if it is not attached.
  const char* fatal_message;  // Null unless fatal() raised the signal.
};

}  // namespace cortado
