#include "runtime/monitoring/heap_dump.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <mutex>
#include <utility>

#include "runtime/execution/execution.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/stack_walk.h"
#include "runtime/heap/global_handles.h"
#include "runtime/loading/class_groups.h"
#include "runtime/loading/loading.h"
#include "runtime/monitoring/hprof_objects.h"
#include "runtime/monitoring/reachable_objects.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/monitor_table.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_list.h"
#include "support/flags.h"
#include "support/host.h"
#include "support/log_output.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr uint32_t kNoFrame = UINT32_MAX;
constexpr int32_t kNativeLine = -3;

// An object, and up to two numbers whose meaning depends on the kind.
using RootAction =
    FunctionRef<void(HprofEntry kind, HeapRef object, std::initializer_list<uint32_t> details)>;

template <typename Action>
class RootReader final : public RootVisitor {
 public:
  explicit RootReader(Action action) : action_(action) {}

  void visit(HeapRef* slot) override {
    if (*slot != HeapRef::kNull) action_(*slot);
  }
  // Errs on the safe side: the holder shows the root to the next young collection.
  bool is_young(HeapRef /*ref*/) const override { return true; }

 private:
  Action action_;
};

uint32_t serial_of(const Thread& thread) { return thread.list_index + 1; }
uint32_t trace_of(const Thread& thread) { return HprofObjects::kEmptyTrace + serial_of(thread); }

void for_each_root_of(Thread& thread, RootAction action) {
  // Readers know a thread by its object, which one that is attaching or ending lacks.
  if (thread.java_thread == HeapRef::kNull) {
    RootReader reader([&](HeapRef object) { action(HprofEntry::kUnknownRoot, object, {}); });
    return thread.visit_roots(reader);
  }
  const uint32_t serial = serial_of(thread);
  action(HprofEntry::kThreadRoot, thread.java_thread, {serial, trace_of(thread)});

  uint32_t depth = 0;
  RootReader slots([&](HeapRef object) { action(HprofEntry::kFrameRoot, object, {serial, depth}); });
  for_each_java_frame(thread, [&](const JavaFrame& frame) {
    // The slots of inlined methods count as those of the method that they were inlined into.
    if (frame.frame != nullptr && frame.activation->scope == 0) visit_roots_in(*frame.frame, slots);
    const Class& holder = *frame.method->holder;
    if (holder.group->is_unloadable()) slots.visit(holder.mirror_cell);
    ++depth;
    return true;
  });

  RootReader handles([&](HeapRef object) { action(HprofEntry::kJniLocalRoot, object, {serial, kNoFrame}); });
  handles.visit(&thread.pending_exception);
  for (HeapRef& cell : std::span(thread.handle_base, thread.handle_top)) handles.visit(&cell);
  for (const LockStack::Entry& lock : std::span(thread.locks.entries, thread.locks.size))
    action(HprofEntry::kMonitorRoot, lock.object, {});
}

void for_each_root(RootAction action) {
  for (Thread* thread : listed_threads()) for_each_root_of(*thread, action);
  for_each_monitor([&](Monitor& monitor) {
    if (!monitor.is_idle()) action(HprofEntry::kMonitorRoot, monitor.object, {});
  });
  RootReader globals([&](HeapRef object) { action(HprofEntry::kJniGlobalRoot, object, {0}); });
  visit_global_handles(globals, Strength::kStrong);
  RootReader metadata([&](HeapRef object) {
    const bool is_class = HprofObjects::class_described_by(decode(object)) != nullptr;
    action(is_class ? HprofEntry::kSystemClassRoot : HprofEntry::kUnknownRoot, object, {});
  });
  for_each_group([&](ClassGroup& group) {
    if (!group.is_unloadable() || group.is_pinned) group.visit_roots(metadata, Collection::kFull);
  });
}

// Zero if it is not known.
int32_t line_of(const JavaFrame& frame) {
  const Method& method = *frame.method;
  if (method.flags.is_native()) return kNativeLine;
  if (method.info == nullptr || method.info->code == nullptr) return 0;
  return std::max(method.info->code->line_number_at(frame.bci), 0);
}

class HeapDumper {
 public:
  explicit HeapDumper(int descriptor) : out_(descriptor, wall_clock_millis()) {}

  HeapDumpOutcome run() {
    if (!reachable_.is_usable()) return {ENOMEM};
    find_objects();
    reachable_.for_each([&](Object* object) {
      if (is_class(object)) objects_.declare_class(object);
    });
    write_traces();
    // Some readers need every class before the first instance.
    for (const bool classes : {true, false}) {
      reachable_.for_each([&](Object* object) {
        if (is_class(object) == classes) objects_.write(object);
      });
    }
    write_roots();
    const int error = out_.finish();
    return {error, out_.size()};
  }

 private:
  static bool is_class(Object* object) { return HprofObjects::class_described_by(object) != nullptr; }

  void find_objects() {
    for_each_root([&](HprofEntry, HeapRef object, auto) { reachable_.add_root(object); });
    // What unloadable classes and code hold is dumped, but as roots it would hide what keeps a loader alive.
    RootReader held([&](HeapRef object) { reachable_.add_root(object); });
    visit_loader_roots(held, Collection::kFull);
    visit_code_roots(held, Collection::kFull);
    reachable_.trace();
  }

  void write_traces() {
    write_trace(HprofObjects::kEmptyTrace, 0, frames_ + 1);
    for (Thread* thread : listed_threads()) {
      if (thread->java_thread == HeapRef::kNull) continue;
      const uint32_t first_frame = frames_ + 1;
      for_each_java_frame(*thread, [&](const JavaFrame& frame) {
        write_frame(frame);
        return true;
      });
      write_trace(trace_of(*thread), serial_of(*thread), first_frame);
    }
  }

  void write_frame(const JavaFrame& frame) {
    const Method& method = *frame.method;
    const ClassFile& file = *method.holder->file;
    const Symbol source = file.optional_utf8(file.source_file);
    write_record(HprofTag::kFrame, ++frames_, objects_.string_id(method.name.view()),
                 objects_.string_id(method.descriptor.view()),
                 objects_.string_id(source ? source.view() : "Unknown Source"),
                 objects_.serial_of(*method.holder), line_of(frame));
  }

  template <typename... Numbers>
  void write_record(HprofTag tag, Numbers... numbers) {
    out_.begin(tag, (sizeof numbers + ...));
    out_.put(numbers...);
  }

  // Of the frames written since `first_frame`.
  void write_trace(uint32_t trace, uint32_t thread, uint32_t first_frame) {
    const uint32_t count = frames_ + 1 - first_frame;
    out_.begin(HprofTag::kTrace, (3 + size_t{count}) * sizeof(uint32_t));
    out_.put(trace, thread, count);
    for (uint32_t frame = first_frame; frame <= frames_; ++frame) out_.put(frame);
  }

  void write_roots() {
    for_each_root([&](HprofEntry kind, HeapRef object, std::initializer_list<uint32_t> details) {
      out_.begin(kind, (1 + details.size()) * sizeof(uint32_t));
      out_.put(object);
      out_.put_elements(details.begin(), sizeof(uint32_t), details.size());
    });
  }

  HprofWriter out_;
  HprofObjects objects_{out_};
  ReachableObjects reachable_;
  uint32_t frames_ = 0;
};

std::string path_from_flag() {
  const std::string path = expand_file_name(flags().HeapDumpPath);
  std::string default_name = expand_file_name("java_pid%p.hprof");
  if (path.empty()) return default_name;
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) ? path + "/" + default_name : path;
}

}  // namespace

HeapDumpOutcome dump_heap(Thread& thread, const std::string& path) {
  // The heap may hold secrets, so only the owner may read it.
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) return {errno};
  HeapDumpOutcome outcome = [&] {
    const StoppedWorld world(thread);
    return HeapDumper(descriptor).run();
  }();
  if (close(descriptor) != 0 && outcome.error == 0) outcome.error = errno;
  if (outcome.error != 0) unlink(path.c_str());
  return outcome;
}

void dump_heap_on_first_shortage(Thread& thread) {
  static constinit FutexLock lock;
  static constinit bool has_dumped = false;
  lock_safely(thread, lock);
  const std::lock_guard guard(lock, std::adopt_lock);
  if (std::exchange(has_dumped, true)) return;

  const std::string path = path_from_flag();
  print_message(stdout, fmt::format("Dumping heap to {} ...\n", path));
  const int64_t start = monotonic_nanos();
  const HeapDumpOutcome outcome = dump_heap(thread, path);
  const double seconds = static_cast<double>(monotonic_nanos() - start) / 1e9;
  print_message(
      stdout, outcome.error != 0
                  ? fmt::format("Unable to create {}: {}\n", path, std::strerror(outcome.error))
                  : fmt::format("Heap dump file created [{} bytes in {:.3f} secs]\n", outcome.size, seconds));
}

}  // namespace cortado
