#include "interp/interpreter.h"

#include <atomic>
#include <bit>

#include "interp/handlers.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "support/flags.h"
#include "support/futex_lock.h"
#include "x86/stubs.h"

namespace cortado {
namespace {

// Drops what makes no difference to the machine code, so that more instructions share a handler.
Form essence_of(Form form) {
  if (form.op == Op::kUnlinked) return {Op::kUnlinked};
  const bool moves_whole_slot = form.op == Op::kMove || has_effect(form.op, OpInfo::kCalls);
  if (moves_whole_slot && form.type != BasicType::kVoid) form.type = BasicType::kLong;
  return form;
}

class ThreadedInterpreter final : public Interpreter {
 public:
  CodeAddress handler_for(Form form) override {
    form = essence_of(form);
    const uint64_t known = entry_of(form).load(std::memory_order_acquire);
    return is_for(known, form) ? static_cast<CodeAddress>(known >> 32) : generate_handler(form);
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
  // There are fewer forms than this: those of calls, with up to 255 arguments, are most of them.
  static constexpr int kTableBits = 14;

  static bool is_for(uint64_t entry, Form form) {
    return entry != 0 && static_cast<uint32_t>(entry) == std::bit_cast<uint32_t>(form);
  }

  // The form's entry, or the empty one that it would take.
  std::atomic<uint64_t>& entry_of(Form form) {
    constexpr uint32_t kGoldenRatio = 0x9e3779b1;
    for (uint32_t i = std::bit_cast<uint32_t>(form) * kGoldenRatio >> (32 - kTableBits);; ++i) {
      std::atomic<uint64_t>& entry = handlers_[i % std::size(handlers_)];
      const uint64_t word = entry.load(std::memory_order_relaxed);
      if (word == 0 || is_for(word, form)) return entry;
    }
  }

  CodeAddress generate_handler(Form form) {
    const FutexLock::Guard guard(lock_);
    std::atomic<uint64_t>& entry = entry_of(form);
    if (entry.load(std::memory_order_relaxed) == 0) {
      Emitter as;
      emit_handler(as, form);
      const CodeAddress handler = as.finish_stub(
          flags().PerfMap ? fmt::format("interpreter: {}.{}", op_name(form.op), java_name(form.type)) : "");
      entry.store(uint64_t{handler} << 32 | std::bit_cast<uint32_t>(form), std::memory_order_release);
    }
    return static_cast<CodeAddress>(entry.load(std::memory_order_relaxed) >> 32);
  }

  FutexLock lock_;
  std::atomic<uint64_t> handlers_[1 << kTableBits];  // The handler, then the form.
  std::atomic<CodeAddress> method_entries_[ThreadContext::kMaxArguments + 1];
};

}  // namespace

void start_interpreter() {
  static ThreadedInterpreter interpreter;
  code_cache = new CodeCache(code_cache_range());
  engines.interpreter = &interpreter;
  generate_stubs();
  Emitter as;
  emit_continuations(as);
  as.finish_stub("interpreter: continuations");
}

}  // namespace cortado
