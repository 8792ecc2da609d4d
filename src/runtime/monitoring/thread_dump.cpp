#include "runtime/monitoring/thread_dump.h"

#include <cstdio>
#include <ctime>

#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/modules/modules.h"
#include "runtime/monitoring/deadlocks.h"
#include "runtime/threads/java_threads.h"
#include "runtime/threads/thread.h"
#include "support/format.h"

namespace cortado {
namespace {

constinit KnownField<String> name_field{known::thread, "name"};
constinit KnownField<bool> daemon_field{known::thread, "daemon"};
constinit KnownField<int32_t> priority_field{known::thread, "priority"};

struct StatusWords {
  std::string_view activity;
  std::string_view state;
  std::string_view blocker;
};

StatusWords words_for(ThreadStatus status) {
  using enum ThreadStatus;
  switch (status) {
    case kNew: return {"allocated", "NEW", ""};
    case kRunnable: return {"runnable", "RUNNABLE", ""};
    case kSleeping: return {"waiting on condition", "TIMED_WAITING (sleeping)", ""};
    case kWaiting: return {"in Object.wait()", "WAITING (on object monitor)", "waiting on"};
    case kWaitingTimed: return {"in Object.wait()", "TIMED_WAITING (on object monitor)", "waiting on"};
    case kParked: return {"waiting on condition", "WAITING (parking)", "parking to wait for "};
    case kParkedTimed: return {"waiting on condition", "TIMED_WAITING (parking)", "parking to wait for "};
    case kBlocked: return {"waiting for monitor entry", "BLOCKED (on object monitor)", "waiting to lock"};
    case kTerminated: return {"terminated", "TERMINATED", ""};
  }
  UNREACHABLE();
}

std::string name_of(const ThreadSnapshot& snapshot) {
  return to_modified_utf8(name_field.get(snapshot.java_thread.get()));
}

std::string address_text(const void* address) {
  return fmt::format("{:#018x}", reinterpret_cast<uintptr_t>(address));
}

std::string type_text(Handle<Object> lock) {
  std::string type = external_name(*lock->cls());
  if (lock->cls() != known::class_.if_loaded()) return type;
  return fmt::format("{} for {}", type, external_name(*lock.as<Mirror>()->mirrored()));
}

std::string lock_line(std::string_view relation, Handle<Object> lock) {
  return fmt::format("\t- {} <{}> (a {})\n", relation, address_text(lock.raw()), type_text(lock));
}

std::string module_text(const Class& cls) {
  const Symbol name = module_name_of(cls);
  if (!name) return "";
  const Symbol version = module_version_of(cls);
  return version ? fmt::format("{}@{}/", name, version) : fmt::format("{}/", name);
}

std::string source_text(const Method& method, Bci bci) {
  if (method.flags.is_native()) return "Native Method";
  const Symbol file = method.holder->file->optional_utf8(method.holder->file->source_file);
  if (!file) return "Unknown Source";
  const int32_t line = method.info->code->line_number_at(bci);
  return line >= 0 ? fmt::format("{}:{}", file, line) : std::string(file.view());
}

std::string locked_lines(const ThreadSnapshot& snapshot, int32_t depth) {
  std::string text;
  for (const HeldMonitor& monitor : snapshot.monitors) {
    if (monitor.depth == depth) text += lock_line("locked", monitor.object);
  }
  return text;
}

std::string stack_text(const ThreadSnapshot& snapshot) {
  std::string text;
  for (int32_t depth = 0; const TraceFrame& frame : snapshot.frames) {
    const Method& method = frame.method();
    text += fmt::format("\tat {}.{}({}{})\n", external_name(*method.holder), method.name,
                        module_text(*method.holder), source_text(method, frame.bci));
    if (depth == 0 && snapshot.blocker)
      text += lock_line(words_for(snapshot.status).blocker, snapshot.blocker);
    text += locked_lines(snapshot, depth++);
  }
  return text + locked_lines(snapshot, HeldMonitor::kNoFrame);
}

std::string thread_text(const ThreadSnapshot& snapshot) {
  const Ref<Object> java_thread = snapshot.java_thread.get();
  const StatusWords words = words_for(snapshot.status);
  return fmt::format(
      "\"{}\" #{} {}prio={} cpu={:.2f}ms tid={} nid={:#x} {}\n   java.lang.Thread.State: {}\n{}\n",
      name_of(snapshot), static_cast<int64_t>(snapshot.id), daemon_field.get(java_thread) ? "daemon " : "",
      priority_field.get(java_thread), static_cast<double>(snapshot.cpu_nanos) / 1e6,
      address_text(thread_of(java_thread)), snapshot.native_id, words.activity, words.state,
      stack_text(snapshot));
}

std::string wait_text(const ThreadSnapshot& waiter, const ThreadSnapshot& owner) {
  const std::string address = address_text(waiter.blocker.raw());
  const std::string type = external_name(*waiter.blocker->cls());
  const std::string wait = is_parked(waiter.status)
                               ? fmt::format("for ownable synchronizer {}, (a {})", address, type)
                               : fmt::format("to lock monitor {0} (object {0}, a {1})", address, type);
  return fmt::format("\"{}\":\n  waiting {},\n  which is held by \"{}\"\n\n", name_of(waiter), wait,
                     name_of(owner));
}

std::string deadlock_text(const Deadlock& deadlock) {
  std::string text = "\nFound one Java-level deadlock:\n=============================\n";
  for (size_t index = 0; index < deadlock.size(); ++index)
    text += wait_text(*deadlock[index], *deadlock[(index + 1) % deadlock.size()]);
  text += "Java stack information for the threads listed above:\n";
  text += "===================================================\n";
  for (const ThreadSnapshot* each : deadlock)
    text += fmt::format("\"{}\":\n{}", name_of(*each), stack_text(*each));
  return text;
}

std::string local_time_text() {
  const time_t now = std::time(nullptr);
  tm local{};
  char text[32];
  return {text, std::strftime(text, sizeof text, "%F %T", localtime_r(&now, &local))};
}

}  // namespace

std::string thread_dump(Thread& thread) {
  const HandleScope scope(thread);
  // No safepoint follows, so an object has one address throughout the text.
  const std::vector<ThreadSnapshot> snapshots = snapshot_threads(thread, {.with_monitors = true});
  std::string text = fmt::format("{}\nFull thread dump Cortado 64-Bit VM:\n\n", local_time_text());
  for (const ThreadSnapshot& snapshot : snapshots) text += thread_text(snapshot);

  const std::vector<Deadlock> deadlocks = find_deadlocks(snapshots, LockKinds::kMonitorsAndSynchronizers);
  for (const Deadlock& deadlock : deadlocks) text += deadlock_text(deadlock);
  if (deadlocks.empty()) return text;
  return text + fmt::format("\nFound {} deadlock{}.\n\n", deadlocks.size(), deadlocks.size() == 1 ? "" : "s");
}

void print_thread_dump(Thread& thread) {
  const std::string text = thread_dump(thread);
  const SafeScope safe(thread);  // Standard output may be a full pipe.
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace cortado
