#include "probes/crash/crash_handler.h"

#include <unistd.h>

#include <atomic>
#include <new>

#include "probes/crash/attempt.h"
#include "probes/crash/report.h"
#include "runtime/threads/thread.h"
#include "support/activity.h"
#include "support/fatal_errors.h"
#include "support/host.h"

namespace cortado {
namespace {

constexpr int kFatalSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
constexpr time_t kSecondsInAll = 30;

constinit struct sigaction earlier_actions[SIGSEGV + 1] = {};
constinit std::atomic<pid_t> reporter{0};
constinit thread_local const char* fatal_message = nullptr;

bool is_function(const struct sigaction& action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

// Returns whether the program goes on. A handler that means to end it restores the default action; the
// signal is blocked meanwhile, so one that it raises again waits for the report.
bool call_earlier_handler(int number, siginfo_t* info, void* context) {
  const struct sigaction earlier = earlier_actions[number];
  if (!is_function(earlier)) return earlier.sa_handler == SIG_IGN && info->si_code <= 0;
  if ((earlier.sa_flags & SA_RESETHAND) != 0) earlier_actions[number].sa_handler = SIG_DFL;
  sigset_t blocked = earlier.sa_mask;
  if ((earlier.sa_flags & SA_NODEFER) == 0) sigaddset(&blocked, number);
  struct sigaction own{};
  sigaction(number, nullptr, &own);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  if ((earlier.sa_flags & SA_SIGINFO) != 0) {
    earlier.sa_sigaction(number, info, context);
  } else {
    earlier.sa_handler(number);
  }
  struct sigaction left{};
  sigaction(number, nullptr, &left);
  if (left.sa_handler != SIG_DFL) return true;
  std::signal(number, SIG_IGN);  // Discards it if it is pending.
  sigaction(number, &own, nullptr);
  return false;
}

// No other handler can repair a fault of these.
bool is_in_vm() {
  const Thread* thread = Thread::current();
  return fatal_message != nullptr || vm_activity == Activity::kCollector ||
         (thread != nullptr && thread->is_running != 0);
}

void allow_only_fatal_signals() {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int number : kFatalSignals) sigdelset(&blocked, number);
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
}

// The signal arrives as the handler returns, so a core dump has the registers of the crash.
void end_by(int number, ucontext_t& context) {
  sigset_t blocked;
  sigfillset(&blocked);
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
  sigdelset(&context.uc_sigmask, number);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void on_fatal_signal(int number, siginfo_t* info, void* untyped_context) {
  auto& context = *static_cast<ucontext_t*>(untyped_context);
  if (reporter == gettid()) {
    abandon_attempt();
    if (info->si_code != SI_TIMER) end_by(number, context);
    return;
  }
  const bool reports_first = is_in_vm() && !is_giving_up && (info->si_code > 0 || number == SIGABRT);
  if (!reports_first && call_earlier_handler(number, info, &context)) return;
  if (is_giving_up) return end_by(number, context);

  allow_only_fatal_signals();
  for (pid_t nobody = 0; !reporter.compare_exchange_strong(nobody, gettid()); nobody = 0) pause();
  {
    const TimeLimit limit(SIGKILL, kSecondsInAll);
    const Crash crash{*info, context.uc_mcontext, context.uc_mcontext, Thread::current(), fatal_message};
    report_crash(crash);
    if (host_hooks.abort != nullptr) host_hooks.abort();
    if (reports_first) call_earlier_handler(number, info, &context);
  }
  end_by(number, context);
}

void report_fatal_error(const char* message) {
  if (reporter == gettid()) return abandon_attempt();
  struct sigaction action{};
  sigaction(SIGABRT, nullptr, &action);
  if (action.sa_sigaction != on_fatal_signal) return;
  fatal_message = message;
  std::raise(SIGABRT);
}

}  // namespace

void install_crash_handler() {
  struct sigaction action{};
  action.sa_sigaction = on_fatal_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int number : kFatalSignals) sigaction(number, &action, &earlier_actions[number]);
  on_fatal_error = report_fatal_error;
  // The VM has its own copy of the C++ library, so this is not the host's handler.
  std::set_new_handler([] { give_up("out of native memory"); });
}

}  // namespace cortado
