// -XX:TimelineFile: class loading, compilation and collection as a Chrome trace, which Perfetto opens.
//
// Events are written as they happen, so memory stays flat. Their clock is that of System.nanoTime.
#include <unistd.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "code/compiled_method.h"
#include "probes/method_names.h"
#include "probes/probes.h"
#include "runtime/loading/loading.h"
#include "runtime/monitoring/memory_pools.h"
#include "runtime/observer.h"
#include "support/flags.h"
#include "support/format.h"
#include "support/futex_lock.h"
#include "support/host.h"
#include "support/modified_utf8.h"
#include "support/os.h"

namespace cortado {
namespace {

using Json = nlohmann::json;

double micros(int64_t nanos) { return static_cast<double>(nanos) / 1e3; }

class Timeline final : public Observer {
 public:
  explicit Timeline(std::FILE* file) : file_(file) {
    std::fputs(R"({"displayTimeUnit":"ms","traceEvents":[)", file_);
    write({{"ph", "M"}, {"name", "process_name"}, {"args", {{"name", "Cortado"}}}}, "\n");
    write_heap(monotonic_nanos(), usage_of);
  }

  void on_class_phase(ClassPhase phase, const Class& cls, int64_t start_nanos) override {
    constexpr std::string_view kVerbs[] = {"load", "link", "initialise"};
    write_span("class", fmt::format("{} {}", kVerbs[static_cast<size_t>(phase)], to_utf8(external_name(cls))),
               start_nanos, monotonic_nanos(), Json::object());
  }

  void on_compiled(const CompilationEvent& event) override {
    write_span(
        "compilation", display_name(event.code.method()), event.start_nanos, event.end_nanos,
        {{"id", event.code.id}, {"bytes", event.code.code_size}, {"for_loop", event.loop.has_value()}});
  }

  void on_retired(const CompiledMethod& code) override {
    write({{"ph", "i"},
           {"cat", "retirement"},
           {"name", "retire " + display_name(code.method())},
           {"ts", micros(monotonic_nanos())},
           {"args", {{"id", code.id}}}});
  }

  void on_pause(const PauseRecord& record) override {
    const PauseSummary& pause = record.summary;
    write_heap(pause.start_nanos, [&](Pool pool) { return record.before[static_cast<size_t>(pool)]; });
    write_span("gc", pause.collection == Collection::kFull ? "Pause Full" : "Pause Young", pause.start_nanos,
               pause.end_nanos, {{"cause", pause.cause}});
    write_heap(pause.end_nanos, [&](Pool pool) { return record.after[static_cast<size_t>(pool)]; });
  }

  void on_exit(Thread& /*thread*/) override {
    write_heap(monotonic_nanos(), usage_of);
    const FutexLock::Guard guard(lock_);
    std::fputs("\n]}\n", file_);
    const bool has_failed = std::ferror(file_) != 0;
    if (std::fclose(std::exchange(file_, nullptr)) != 0 || has_failed)
      print_message(stderr, fmt::format("Could not write all of {}\n", flags().TimelineFile));
  }

 private:
  void write(Json event, const char* separator = ",\n") {
    event["pid"] = getpid();
    event["tid"] = gettid();
    const std::string text = separator + event.dump(-1, ' ', false, Json::error_handler_t::replace);
    const FutexLock::Guard guard(lock_);
    if (file_ != nullptr) std::fputs(text.c_str(), file_);
  }

  void write_span(std::string_view category, std::string_view name, int64_t start, int64_t end,
                  const Json& details) {
    write({{"ph", "X"},
           {"cat", category},
           {"name", name},
           {"ts", micros(start)},
           {"dur", micros(end - start)},
           {"args", details}});
  }

  void write_heap(int64_t nanos, FunctionRef<SpaceUsage(Pool)> usage) {
    write({{"ph", "C"},
           {"name", "heap"},
           {"ts", micros(nanos)},
           {"args",
            {{"eden", usage(Pool::kEden).used},
             {"survivor", usage(Pool::kSurvivor).used},
             {"old", usage(Pool::kOld).used}}}});
  }

  FutexLock lock_;
  std::FILE* file_;
};

}  // namespace

bool start_timeline(std::string& error) {
  if (flags().TimelineFile.empty()) return true;
  std::FILE* file = open_probe_file(std::string(flags().TimelineFile), "we", error);
  if (file != nullptr) add_observer(*new Timeline(file));
  return file != nullptr;
}

}  // namespace cortado
