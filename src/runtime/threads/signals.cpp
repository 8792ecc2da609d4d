#include "runtime/threads/signals.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "runtime/known.h"
#include "runtime/threads/java_threads.h"
#include "runtime/threads/permit.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

using Handler = void (*)(int);

constinit KnownClass signal_class{"jdk/internal/misc/Signal"};
constinit KnownMethod dispatch_method{signal_class, "dispatch", "(I)V"};

constinit std::atomic<uint32_t> undelivered[NSIG];
constinit Permit dispatcher_permit;
constinit std::atomic<bool> has_dispatcher{false};
void (*quit_action)(Thread&) = nullptr;
constinit bool is_usage_reduced = false;

void note_signal(int number) {
  const int saved_errno = errno;
  ++undelivered[number];
  dispatcher_permit.give();
  errno = saved_errno;
}

// Unlike SIG_IGN, a handler does not pass to child processes.
void discard_signal(int /*number*/) {}

void dispatch_signal(Thread& thread, int number) {
  if (number == SIGQUIT) {
    quit_action(thread);
  } else if (!dispatch_method.call(thread, {number}).ok()) {
    thread.take_exception();
  }
}

Result<void> dispatch_signals(Thread& thread) {
  while (true) {
    {
      const SafeScope safe(thread);
      dispatcher_permit.take();
    }
    for (int number = 1; number < NSIG; ++number) {
      for (uint32_t count = undelivered[number].exchange(0); count != 0; --count) {
        dispatch_signal(thread, number);
      }
    }
  }
}

// SIG_ERR on failure.
Handler exchange_handler(int number, Handler handler) {
  struct sigaction action{};
  struct sigaction previous{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  // Java names a native handler by its address alone, and may put it back.
  static constinit struct sigaction displaced[NSIG] = {};
  if (number <= 0 || number >= NSIG) return SIG_ERR;
  if (handler != SIG_DFL && handler == displaced[number].sa_handler) action = displaced[number];
  if (sigaction(number, &action, &previous) != 0) return SIG_ERR;
  if (previous.sa_handler != note_signal) displaced[number] = previous;
  return previous.sa_handler;
}

bool asks_for_shutdown(int number) { return number == SIGHUP || number == SIGINT || number == SIGTERM; }

bool is_reserved(int number) {
  if (asks_for_shutdown(number)) return is_usage_reduced;
  return number == SIGQUIT || number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL;
}

// As under nohup, or in the background of a shell without job control.
bool is_ignored_shutdown_signal(int number) {
  if (!asks_for_shutdown(number)) return false;
  struct sigaction current{};
  return sigaction(number, nullptr, &current) == 0 && current.sa_handler == SIG_IGN;
}

}  // namespace

void install_signal_handling() {
  exchange_handler(SIGPIPE, discard_signal);
  exchange_handler(SIGXFSZ, discard_signal);
}

void handle_quit_signal(void (*action)(Thread& thread)) {
  quit_action = action;
  exchange_handler(SIGQUIT, note_signal);
}

void reduce_signal_usage() { is_usage_reduced = true; }

std::optional<int> find_signal(std::string_view name) {
  // The C library knows this one only as POLL.
  if (name == "IO") return SIGIO;
  for (int number = 1; number < NSIG; ++number) {
    const char* known_name = sigabbrev_np(number);
    if (known_name != nullptr && name == known_name) return number;
  }
  return std::nullopt;
}

Result<SignalAction> register_signal(Thread& thread, int number, SignalAction action) {
  if (is_reserved(number)) return SignalAction::kRefused;
  const bool is_for_java = action == SignalAction::kDispatchToJava;
  if (is_for_java && !has_dispatcher.exchange(true)) {
    TRY(start_system_thread(thread, "Signal Dispatcher", dispatch_signals));
  }
  // Only now, since SIGQUIT needs the dispatcher even if all the library's signals are ignored.
  if (is_ignored_shutdown_signal(number)) return SignalAction::kIgnore;
  // The library's other codes are the values of SIG_ERR, SIG_DFL and SIG_IGN.
  const Handler previous =
      exchange_handler(number, is_for_java ? note_signal : reinterpret_cast<Handler>(action));
  if (previous == note_signal) return SignalAction::kDispatchToJava;
  return SignalAction{reinterpret_cast<intptr_t>(previous)};
}

bool raise_signal(int number) {
  if (is_usage_reduced && asks_for_shutdown(number)) return false;
  return !is_ignored_shutdown_signal(number) && std::raise(number) == 0;
}

}  // namespace cortado
