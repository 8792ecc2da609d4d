#include "probes/crash/vm_state.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>

#include "gc/heap.h"
#include "jdk/launch.h"
#include "object/method_area.h"
#include "probes/crash/attempt.h"
#include "probes/explain/wording.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/string_contents.h"
#include "runtime/known.h"
#include "runtime/recent_events.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_list.h"
#include "support/os.h"

namespace cortado {
namespace {

constinit KnownField<String> name_field{known::thread, "name"};

void add_name(FixedText& text, const Thread& thread) {
  if (thread.java_thread == HeapRef::kNull) return;
  const StringContents name = contents_of(name_field.get(decode(thread.java_thread)));
  const size_t width = name.coder == Coder::kLatin1 ? 1 : 2;
  for (size_t i = 0; i < name.bytes.size(); i += width) {
    const bool is_plain = name.bytes[i] >= ' ' && (width == 1 || name.bytes[i + 1] == 0);
    text.add("{}", is_plain ? name.bytes[i] : '?');
  }
}

const char* name_of(RecentEvent::Kind kind) {
  using enum RecentEvent::Kind;
  switch (kind) {
    case kCompiled: return "compiled";
    case kTrapped: return "trap in";
    case kRetired: return "retired";
    case kYoungCollection: return "young collection";
    case kFullCollection: return "full collection";
    case kClassLoaded: return "loaded class";
    case kClassUnloaded: return "unloaded class";
    case kLibraryLoaded: return "loaded library";
  }
  return "";
}

void copy_file(const ReportFile& file, const char* path) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  char buffer[4096];
  for (ssize_t size = 0; (size = read(descriptor, buffer, sizeof buffer)) > 0;) {
    std::replace(buffer, buffer + size, '\0', ' ');
    file.write({buffer, static_cast<size_t>(size)});
  }
  close(descriptor);
}

}  // namespace

void print_process(const ReportFile& file, const Crash& crash) {
  char name[16] = "";
  prctl(PR_GET_NAME, name);
  file.print("  process {}, thread {} \"{}\"{}\n  signal {}, code {}\n  java.home {}\n", getpid(), gettid(),
             name, crash.thread == nullptr ? ", not attached" : "", crash.signal.si_signo,
             crash.signal.si_code, launch().java_home);
}

void print_threads(const ReportFile& file, const Thread* crashed) {
  for (const Thread* thread : listed_threads()) {
    FixedText name;
    if (!attempt([&] { add_name(name, *thread); })) name.add("(unreadable)");
    file.print("{} {:>7}  {:<17}  stack {}-{}  \"{}\"\n", thread == crashed ? "=>" : "  ",
               thread->native_id.load(), thread->is_running != 0 ? "in Java or the VM" : "native or blocked",
               static_cast<const void*>(thread->stack.data()),
               static_cast<const void*>(thread->stack.data() + thread->stack.size()), name.view());
  }
}

void print_memory(const ReportFile& file) {
  const auto print = [&](const char* name, const SpaceBounds& space) {
    file.print("  {:<11}{:>9}K of {:>9}K at {}\n", name, space.used / KiB, space.capacity / KiB,
               static_cast<const void*>(space.start));
  };
  const HeapBounds spaces = heap().bounds();
  print("eden", spaces.eden);
  print("from", spaces.from);
  print("to", spaces.to);
  print("old", spaces.old);
  print("metaspace", {metaspace_range().data(), metaspace_range().size(), metaspace_capacity()});
  print("code cache", {code_cache_range().data(), code_cache->used(), code_cache->capacity()});
  file.print("  {} young and {} full collections\n", heap().totals(Collection::kYoung).count,
             heap().totals(Collection::kFull).count);
}

void print_recent_events(const ReportFile& file) {
  const int64_t now = monotonic_nanos();
  for_each_recent_event([&](const RecentEvent& event) {
    using enum RecentEvent::Kind;
    FixedText text;
    if (event.kind == kLibraryLoaded) {
      text.add("{}", event.subject());
    } else {
      text.add_java_name(event.subject());
    }
    if (event.kind == kTrapped) text.add(": {}", to_text(static_cast<TrapReason>(event.detail)));
    if (event.kind == kRetired) text.add(": {}", to_text(static_cast<RetireReason>(event.detail)));
    file.print("  {:>8} ms ago  {} {}\n", (now - event.nanos) / 1'000'000, name_of(event.kind), text.view());
  });
}

void print_command_line(const ReportFile& file) {
  file.write("  ");
  copy_file(file, "/proc/self/cmdline");
  file.write("\n  Options of the VM, with those from the environment:");
  for (const std::string& option : launch().options.input_arguments) file.print(" {}", option);
  file.write("\n");
}

void print_flags(const ReportFile& file) {
#define FLAG(type, name, initial, range, help) file.print("  {}={}\n", #name, flags().name);
#include "support/flags.def"
#undef FLAG
}

void print_address_space(const ReportFile& file) { copy_file(file, "/proc/self/maps"); }

}  // namespace cortado
