#include "jit/tiering.h"

#include <algorithm>
#include <cstdio>
#include <vector>

#include "jit/compilation_log.h"
#include "jit/template/template_compiler.h"
#include "runtime/execution/commanded_methods.h"
#include "runtime/execution/engines.h"
#include "runtime/execution/installed_code.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

// A method is compiled by the thread that finds it hot: that takes less time than waking another.
//
// Compiled code that traps is replaced only after several traps, and after twice as many each time, so
// that rare paths cost no compilation and a method whose paths come alive one by one costs few.
class CountingPolicy final : public TieringPolicy {
 public:
  int32_t first_budget() const override {
    return flags().CompileAtFirstCall ? -1 : static_cast<int32_t>(flags().CompileThreshold) - 1;
  }

  void on_call(Method& method) override {
    if (method.budget >= 0 && method.entry != first_call_entry) return;
    const FutexLock::Guard guard(code_lock);
    renew_budget(method);
    const CompiledMethod* code = method.compiled.load(std::memory_order_relaxed);
    if (code != nullptr && method.entry != first_call_entry) return;
    if (compile(method, std::nullopt) == nullptr && code != nullptr) method.entry = code->entry();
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
      retire(code);
  }

  void on_retired(CompiledMethod& code) override { log_retired(code); }

 private:
  static constexpr uint32_t kTrapsBeforeRecompiling = 4;
  static constexpr int kMostDoublings = 12;
  static constexpr int kMostRecompilationsForCalls = 12;
  static constexpr int32_t kBudgetWhenCacheIsFull = 1 << 20;

  // From now on the budget only says how long a frame that has left compiled code stays interpreted.
  static void renew_budget(Method& method) {
    method.budget = flags().CompileAtFirstCall ? 0 : static_cast<int32_t>(flags().CompileThreshold / 4);
  }

  CompiledMethod* compile(Method& method, std::optional<uint32_t> loop) {
    if (compile_commands().forbids_compiling(name_for_commands(method))) {
      method.budget = INT32_MAX;
      return nullptr;
    }
    std::vector<uint32_t> loop_entries;
    if (const CompiledMethod* previous = method.compiled.load(std::memory_order_relaxed);
        previous != nullptr && loop) {
      for (const SideEntry& entry : previous->loop_entries) loop_entries.push_back(entry.index);
    }
    if (loop) loop_entries.push_back(*loop);

    const int64_t start = monotonic_nanos();
    const CompilationResult result = compile_with_templates(method, loop_entries);
    if (result.code == nullptr) {
      if (!std::exchange(has_reported_full_cache_, true)) {
        std::fputs(
            "Cortado: the code cache is full, so some methods stay interpreted; see "
            "-XX:ReservedCodeCacheSize\n",
            stderr);
      }
      method.budget = kBudgetWhenCacheIsFull;
      return nullptr;
    }
    log_compiled(result, loop, monotonic_nanos() - start);
    if (method.compilations < UINT8_MAX) ++method.compilations;
    install(*result.code);
    // A loop that frames can come into knows nothing of its values, so the next call compiles again.
    if (loop && method.compilations < kMostRecompilationsForCalls) method.entry = first_call_entry;
    return result.code;
  }

  bool has_reported_full_cache_ = false;
};

}  // namespace

void start_jit() {
  static constinit CountingPolicy policy;
  if (flags().UseCompiler && flags().TieredStopAtLevel > 0) engines.tiering = &policy;
}

void report_compilation_times() {
  if (!flags().CITime) return;
  const FutexLock::Guard guard(code_lock);
  log_totals();
}

}  // namespace cortado
