#include "interp/interpreter.h"

#include <algorithm>
#include <atomic>

#include "interp/handlers.h"
#include "interp/pair_counts.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "runtime/observer.h"
#include "support/flags.h"
#include "support/futex_lock.h"
#include "support/ordered_map.h"
#include "x86/stubs.h"

namespace cortado {
namespace {

class ThreadedInterpreter final : public Interpreter {
 public:
  CodeAddress handler_for(Form form) override { return handler_for(Run::of(form)); }

  CodeAddress handler_for(const Run& run) {
    const FutexLock::Guard guard(lock_);
    return handler_of(run);
  }

  std::vector<Run> runs() {
    const FutexLock::Guard guard(lock_);
    std::vector<Run> all;
    all.reserve(handlers_.entries().size());
    for (const auto& [run, handler] : handlers_.entries()) all.push_back(run);
    return all;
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

  void reserve(size_t more) {
    const FutexLock::Guard guard(lock_);
    handlers_.reserve(more);
  }

 private:
  CodeAddress handler_of(const Run& run) {
    if (const CodeAddress known = handlers_.find(run)) return known;
    Emitter as;
    emit_handler(as, run);
    const CodeAddress handler = as.finish_stub(is_observed() ? run.name() : "");
    handlers_.add(run, handler);
    return handler;
  }

  FutexLock lock_;
  OrderedMap<Run, CodeAddress> handlers_;
  std::atomic<CodeAddress> method_entries_[ThreadContext::kMaxArguments + 1];
};

constinit CodeAddress first_handler = 0;

ThreadedInterpreter& interpreter() { return static_cast<ThreadedInterpreter&>(*engines.interpreter); }

}  // namespace

void start_interpreter() {
  code_cache = new CodeCache(code_cache_range());
  engines.interpreter = new ThreadedInterpreter;
  generate_stubs();
  Emitter as;
  emit_continuations(as);
  as.finish_stub("interpreter: continuations");
  code_cache->end_stub_page();
  first_handler = code_cache->next_stub();
}

uint32_t first_handler_address() { return first_handler; }
std::vector<Run> runs_with_handlers() { return interpreter().runs(); }
void reserve_handlers(size_t more) { interpreter().reserve(more); }
void generate_handler(const Run& run) { interpreter().handler_for(run); }

void report_instruction_pairs() {
  if (flags().CountInstructionPairs) print_pair_counts();
}

}  // namespace cortado
