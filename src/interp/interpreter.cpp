#include "interp/interpreter.h"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "interp/handlers.h"
#include "interp/pair_counts.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "runtime/observer.h"
#include "support/flags.h"
#include "support/futex_lock.h"
#include "x86/stubs.h"

namespace cortado {
namespace {

class ThreadedInterpreter final : public Interpreter {
 public:
  CodeAddress handler_for(Form form) override {
    const FutexLock::Guard guard(lock_);
    return handler_of(Run::of(form));
  }

  void set_handlers(SlotCode& code, uint32_t first, uint32_t end) override {
    const FutexLock::Guard guard(lock_);
    // Superinstructions leave half of the space to the handlers that a program cannot do without.
    const bool fuses = flags().UseSuperinstructions && !flags().CountInstructionPairs &&
                       code_cache->has_half_of_stub_space();
    // A run that starts earlier may include one of these instructions.
    for (uint32_t index = first - std::min(first, Run::kLongest - 1); index < end; ++index) {
      Instruction& instruction = code.instructions[index];
      const CodeAddress handler = handler_of(fuses ? Run::at(code, index) : Run::of(instruction.form));
      std::atomic_ref(instruction.handler).store(handler, std::memory_order_release);
    }
  }

  CodeAddress entry_for(uint32_t argument_count) override {
    std::atomic<CodeAddress>& entry = method_entries_[argument_count];
    if (const CodeAddress known = entry.load(std::memory_order_acquire)) return known;
    const FutexLock::Guard guard(lock_);
    if (entry.load(std::memory_order_relaxed) == 0) {
      Emitter as;
      emit_method_entry(as, argument_count);
      entry.store(as.finish_stub("interpreter: method entry"), std::memory_order_release);
    }
    return entry.load(std::memory_order_relaxed);
  }

 private:
  struct RunHash {
    size_t operator()(const Run& run) const noexcept { return run.hash(); }
  };

  CodeAddress handler_of(const Run& run) {
    CodeAddress& handler = handlers_[run];
    if (handler == 0) {
      Emitter as;
      emit_handler(as, run);
      handler = as.finish_stub(is_observed() ? run.name() : "");
    }
    return handler;
  }

  FutexLock lock_;
  std::unordered_map<Run, CodeAddress, RunHash> handlers_;
  std::atomic<CodeAddress> method_entries_[ThreadContext::kMaxArguments + 1];
};

}  // namespace

void start_interpreter() {
  code_cache = new CodeCache(code_cache_range());
  engines.interpreter = new ThreadedInterpreter;
  generate_stubs();
  Emitter as;
  emit_continuations(as);
  as.finish_stub("interpreter: continuations");
}

void report_instruction_pairs() {
  if (flags().CountInstructionPairs) print_pair_counts();
}

}  // namespace cortado
