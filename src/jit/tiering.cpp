#include "jit/tiering.h"

#include <algorithm>
#include <vector>

#include "jit/compilation_log.h"
#include "jit/template/template_compiler.h"
#include "runtime/execution/commanded_methods.h"
#include "runtime/execution/engines.h"
#include "runtime/execution/installed_code.h"
#include "runtime/observer.h"
#include "slotcode/slot_code.h"
#include "support/activity.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

// A method is compiled by the thread that finds it hot: that takes less time than waking another.
//
// Compiled code that traps is replaced only after several traps, and after twice as many each time, so
// that rare paths cost no compilation and a method whose paths come alive one by one costs few.
class CountingPolicy : public TieringPolicy {
 public:
  int32_t first_budget(const Method& /*method*/, const SlotCode& /*code*/) const override {
    return flags().CompileAtFirstCall ? -1 : static_cast<int32_t>(flags().CompileThreshold) - 1;
  }

  void on_call(Method& method) override {
    if (method.budget >= 0 && method.entry != first_call_entry) return;
    const FutexLock::Guard guard(code_lock);
    renew_budget(method);
    CompiledMethod* code = method.compiled.load(std::memory_order_relaxed);
    const bool is_wanted = code == nullptr || (method.entry == first_call_entry && is_for_loops_only(*code));
    if (is_wanted && compile(method, std::nullopt) != nullptr) return;
    // Making room may have retired it.
    if (code == nullptr || code->state != CompiledMethod::State::kInUse) return;
    code->awaits_call = false;
    method.entry = code->entry();
  }

  CodeAddress on_hot_loop(Method& method, uint32_t index) override {
    const FutexLock::Guard guard(code_lock);
    renew_budget(method);
    const CompiledMethod* code = method.compiled.load(std::memory_order_relaxed);
    if (!flags().UseOnStackReplacement) {
      if (code == nullptr) compile(method, std::nullopt);
      return 0;
    }
    if (code == nullptr || code->loop_entry_at(index) == 0) code = compile(method, index);
    return code != nullptr ? code->loop_entry_at(index) : 0;
  }

  void on_trap(CompiledMethod& code) override {
    const FutexLock::Guard guard(code_lock);
    const int doublings = std::min<int>(code.method().compilations, kMostDoublings);
    if (++code.traps >= (flags().CompileAtFirstCall ? 1U : kTrapsBeforeRecompiling) << doublings >> 1)
      retire(code, RetireReason::kTraps);
  }

  void on_retired(CompiledMethod& code) override { log_retired(code); }

 private:
  static constexpr uint32_t kTrapsBeforeRecompiling = 4;
  static constexpr int kMostDoublings = 12;
  static constexpr int kMostRecompilationsForCalls = 12;
  static constexpr int32_t kBudgetWhenCacheIsFull = 20'000;
  static constexpr int64_t kEvictionPeriodNanos = 50'000'000;
  static constexpr int64_t kNanosPerAttempt = 200'000;  // The clock of -XX:+Deterministic.

  // From now on the budget only says how long a frame that has left compiled code stays interpreted.
  static void renew_budget(Method& method) {
    method.budget = flags().CompileAtFirstCall ? 0 : static_cast<int32_t>(flags().CompileThreshold / 4);
  }

  // A loop that frames can come into knows nothing of its values, so the next call compiles again.
  static bool is_for_loops_only(const CompiledMethod& code) {
    return !code.loop_entries.empty() && code.method().compilations < kMostRecompilationsForCalls;
  }

  // Code is cold if it has had no call in a whole period.
  void evict_if_short_of_room(int64_t now, bool has_failed) {
    const bool is_short = has_failed || code_cache->block_bytes() > code_cache->block_capacity() / 4 * 3;
    if (flags().Deterministic) now = ++attempts_ * kNanosPerAttempt;
    if (!is_short || now - last_eviction_nanos_ < kEvictionPeriodNanos) return;
    last_eviction_nanos_ = now;
    retire_cold_code();
  }

 protected:
  // Compiles and installs. The caller holds code_lock.
  CompiledMethod* compile(Method& method, std::optional<uint32_t> loop) {
    if (compile_commands().forbids_compiling(name_for_commands(method))) {
      method.budget = INT32_MAX;
      return nullptr;
    }
    const ActivityScope compiling(Activity::kCompiler);
    std::vector<uint32_t> loop_entries;
    if (const CompiledMethod* previous = method.compiled.load(std::memory_order_relaxed);
        previous != nullptr && loop) {
      for (const SideEntry& entry : previous->loop_entries) loop_entries.push_back(entry.index);
    }
    if (loop) loop_entries.push_back(*loop);

    const int64_t start = monotonic_nanos();
    const CompilationResult result = compile_with_templates(method, loop_entries);
    evict_if_short_of_room(start, result.code == nullptr);
    if (result.code == nullptr) {
      method.budget = kBudgetWhenCacheIsFull;
      return nullptr;
    }
    const int64_t end = monotonic_nanos();
    log_compiled(result, loop, end - start);
    notify(&Observer::on_compiled, CompilationEvent{*result.code, loop, start, end, result.notes});
    if (method.compilations < UINT8_MAX) ++method.compilations;
    install(*result.code);
    if (is_for_loops_only(*result.code)) method.entry = first_call_entry;
    return result.code;
  }

 private:
  int64_t last_eviction_nanos_ = 0;
  int64_t attempts_ = 0;
};

// -XX:+StressOnStackReplacement. A call has budget for its entry alone, and never goes to compiled code.
class LoopStressPolicy final : public CountingPolicy {
 public:
  int32_t first_budget(const Method& /*method*/, const SlotCode& /*code*/) const override { return 1; }

  void on_call(Method& method) override {
    const FutexLock::Guard guard(code_lock);
    method.budget = method.slot_code.load()->has_loops ? 1 : INT32_MAX;
    method.entry = engines.interpreter->entry_for(method.argument_count);
  }

  CodeAddress on_hot_loop(Method& method, uint32_t index) override {
    const CodeAddress entry = CountingPolicy::on_hot_loop(method, index);
    if (entry == 0) return 0;
    method.budget = 0;
    method.entry = first_call_entry;
    return entry;
  }
};

}  // namespace

void start_jit() {
  static constinit CountingPolicy policy;
  if (flags().UseCompiler && flags().TieredStopAtLevel > 0) engines.tiering = &policy;
  static constinit LoopStressPolicy loop_stress;
  if (engines.tiering != nullptr && flags().StressOnStackReplacement) engines.tiering = &loop_stress;
}

void report_compilation_times() {
  if (!flags().CITime) return;
  const FutexLock::Guard guard(code_lock);
  log_totals();
}

}  // namespace cortado
