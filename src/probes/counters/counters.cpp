// -XX:+PrintCounters and its kin: exact counts of bytecodes, calls and allocations.
//
// Threads: each counts bytecodes and allocations in a Tally of its own, and calls atomically. The sums
//          are taken in a stopped world, so they agree with each other even if daemons still run.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <optional>

#include "classfile/bytecode_printer.h"
#include "classfile/descriptor.h"
#include "probes/counters/counts.h"
#include "probes/method_names.h"
#include "probes/probes.h"
#include "runtime/execution/commanded_methods.h"
#include "runtime/execution/probed_methods.h"
#include "runtime/execution/stack_walk.h"
#include "runtime/heap/allocation_watcher.h"
#include "runtime/observer.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread.h"
#include "support/event_counter.h"
#include "support/flags.h"
#include "support/format.h"
#include "support/futex_lock.h"
#include "support/host.h"

namespace cortado {
namespace {

EventCounter compilations{"compilations", "Methods compiled, again or not"};
EventCounter traps{"traps", "Times that compiled code met what it was not compiled for"};
EventCounter retirements{"retirements", "Compiled methods given up"};

// A thread that ends leaves its tally to the next, so memory grows only with the threads alive at once.
struct Tally {
  // A thread's first bytecode follows none, and has a row after those of the opcodes.
  static constexpr size_t kFirstRow = kOpcodeCount;

  uint64_t pairs[kOpcodeCount + 1][kOpcodeCount] = {};
  std::map<std::string, Allocated, std::less<>> allocations;  // By name, since classes may be unloaded.
};

constinit thread_local Tally* own_tally = nullptr;

void add_tally(const Tally& tally, Counts& counts) {
  for (size_t first = 0; first <= Tally::kFirstRow; ++first) {
    for (size_t second = 0; second < kOpcodeCount; ++second) {
      const uint64_t count = tally.pairs[first][second];
      if (count == 0) continue;
      const std::string name(kOpcodeInfos[second].name);
      counts.bytecodes[name] += count;
      if (is_invoke(static_cast<Opcode>(second))) counts.calls_by_kind[name] += count;
      if (first != Tally::kFirstRow)
        counts.pairs[fmt::format("{} {}", kOpcodeInfos[first].name, name)] += count;
    }
  }
  for (const auto& [name, allocated] : tally.allocations)
    counts.allocations[escaped(to_binary_name(name))] += allocated;
}

class Counters final : public MethodCounter, public AllocationWatcher, public Observer {
 public:
  Counters(std::optional<MethodPattern> only, std::FILE* file)
      : only_(std::move(only)), file_(file), other_watcher_(allocation_watcher) {}

  bool counts(const Method& method) const override {
    return !only_ || only_->matches(name_for_commands(method));
  }

  std::atomic<uint64_t>& calls_of(const Method& method) override {
    const std::string name = display_name(method) + escaped(method.descriptor.view());
    const FutexLock::Guard guard(lock_);
    return calls_[name];
  }

  void before_allocating(Thread& thread) override {
    if (other_watcher_ != nullptr) other_watcher_->before_allocating(thread);
  }

  void on_allocated(Thread& thread, const Class& cls, size_t size) override {
    if (other_watcher_ != nullptr) other_watcher_->on_allocated(thread, cls, size);
    if (own_tally == nullptr || (only_ && !is_in_counted_method(thread))) return;
    auto& allocations = own_tally->allocations;
    auto found = allocations.find(cls.name.view());
    if (found == allocations.end()) found = allocations.emplace(cls.name.view(), Allocated{}).first;
    found->second += {1, size};
  }

  void on_compiled(const CompilationEvent& /*event*/) override { compilations.add(); }
  void on_trap(const TrapEvent& /*event*/) override { traps.add(); }
  void on_retired(const CompiledMethod& /*code*/) override { retirements.add(); }

  void on_thread_start(Thread& thread) override {
    const FutexLock::Guard guard(lock_);
    if (idle_tallies_.empty()) idle_tallies_.push_back(&tallies_.emplace_back());
    own_tally = idle_tallies_.back();
    idle_tallies_.pop_back();
    thread.pair_counts = own_tally->pairs[0];
    thread.last_pair_row = own_tally->pairs[Tally::kFirstRow];
  }

  void on_thread_end(Thread& /*thread*/) override {
    const FutexLock::Guard guard(lock_);
    idle_tallies_.push_back(std::exchange(own_tally, nullptr));
  }

  void on_exit(Thread& thread) override {
    const Counts counts = sum_up(thread);
    if (only_ && counts.calls_by_method.empty())
      print_message(stderr, fmt::format("-XX:CountOnly={} matched no method that ran\n", flags().CountOnly));
    if (flags().CountBytecodes) print_message(stdout, bytecode_total(counts));
    if (flags().PrintCounters) {
      print_message(stdout, full_report(counts));
    } else {
      if (flags().PrintBytecodeHistogram) print_message(stdout, bytecode_histogram(counts));
      if (flags().PrintBytecodePairHistogram) print_message(stdout, pair_histogram(counts));
    }
    if (file_ != nullptr && (std::fputs(to_json(counts).c_str(), file_) < 0 || std::fflush(file_) != 0))
      print_message(stderr, fmt::format("Could not write all of {}\n", flags().CountersFile));
  }

 private:
  // What a native method allocates is also its caller's.
  bool is_in_counted_method(Thread& thread) const {
    bool is_counted = false;
    for_each_java_frame(thread, [&](const JavaFrame& frame) {
      is_counted = counts(*frame.method);
      return !is_counted && frame.method->flags.is_native();
    });
    return is_counted;
  }

  Counts sum_up(Thread& thread) {
    const StoppedWorld world(thread);
    const FutexLock::Guard guard(lock_);
    Counts counts;
    for (const Tally& tally : tallies_) add_tally(tally, counts);
    for (const auto& [name, calls] : calls_) {
      if (calls != 0) counts.calls_by_method[name] = calls;
    }
    return counts;
  }

  std::optional<MethodPattern> only_;
  std::FILE* file_;
  AllocationWatcher* other_watcher_;
  FutexLock lock_;
  std::deque<Tally> tallies_;
  std::vector<Tally*> idle_tallies_;
  std::map<std::string, std::atomic<uint64_t>> calls_;
};

}  // namespace

bool start_counters(std::string& error) {
  const bool prints = flags().PrintCounters || flags().CountBytecodes || flags().PrintBytecodeHistogram ||
                      flags().PrintBytecodePairHistogram;
  if (!prints && flags().CountersFile.empty()) {
    if (!flags().CountOnly.empty()) error = "-XX:CountOnly needs -XX:+PrintCounters or -XX:CountersFile";
    return flags().CountOnly.empty();
  }
  std::optional<MethodPattern> only;
  if (!flags().CountOnly.empty()) {
    if (const std::optional<std::string> problem = only.emplace().parse(flags().CountOnly)) {
      error = fmt::format("Invalid -XX:CountOnly={}: {}", flags().CountOnly, *problem);
      return false;
    }
  }
  std::FILE* file = nullptr;
  if (!flags().CountersFile.empty()) {
    file = open_probe_file(std::string(flags().CountersFile), "we", error);
    if (file == nullptr) return false;
  }
  auto* counters = new Counters(std::move(only), file);
  method_counter = counters;
  allocation_watcher = counters;
  add_observer(*counters);
  EventCounter::is_counting = true;
  return true;
}

}  // namespace cortado
