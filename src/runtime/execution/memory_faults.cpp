#include "runtime/execution/memory_faults.h"

#include <ucontext.h>

#include <csetjmp>
#include <csignal>
#include <utility>

#include "code/code_cache.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constinit thread_local sigjmp_buf* way_out = nullptr;
constinit struct sigaction earlier_action{};

void pass_on(int number, siginfo_t* info, void* context) {
  const bool was_sent = info->si_code <= 0;
  if (earlier_action.sa_handler == SIG_IGN && was_sent) return;
  if (earlier_action.sa_handler == SIG_DFL || earlier_action.sa_handler == SIG_IGN) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  } else if ((earlier_action.sa_flags & SA_SIGINFO) != 0) {
    earlier_action.sa_sigaction(number, info, context);
  } else {
    earlier_action.sa_handler(number);
  }
}

void on_bus_error(int number, siginfo_t* info, void* context) {
  if (info->si_code != BUS_ADRERR) return pass_on(number, info, context);
  greg_t& pc = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
  if (const std::optional<CodeAddress> landing = code_cache->landing_for_fault(pc)) {
    pc = *landing;
  } else if (way_out != nullptr) {
    siglongjmp(*std::exchange(way_out, nullptr), 1);
  } else {
    pass_on(number, info, context);
  }
}

}  // namespace

void install_memory_fault_handler() {
  struct sigaction action{};
  action.sa_sigaction = on_bus_error;
  // The signal stays unblocked, so no access pays a system call to save the mask.
  action.sa_flags = SA_SIGINFO | SA_NODEFER | SA_RESTART | SA_ONSTACK;
  sigaction(SIGBUS, &action, &earlier_action);
}

Result<void> access_native_memory(Thread& thread, FunctionRef<void()> access) {
  sigjmp_buf here;
  if (sigsetjmp(here, 0) != 0) return raise_memory_fault(thread);
  way_out = &here;
  access();
  way_out = nullptr;
  return {};
}

Thrown raise_memory_fault(Thread& thread) {
  return raise(thread, Throwable::kInternalError, "a fault occurred in an unsafe memory access operation");
}

}  // namespace cortado
