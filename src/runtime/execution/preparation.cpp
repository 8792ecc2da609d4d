#include "runtime/execution/preparation.h"

#include "object/class.h"
#include "object/loader_data.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "runtime/execution/intrinsics.h"
#include "runtime/execution/probed_methods.h"
#include "slotcode/translator.h"
#include "support/futex_lock.h"

namespace cortado {
namespace {

constinit FutexLock publication_lock;

SlotCode* translate_body(const Method& method) {
  Arena& arena = method.holder->group->arena();
  const MethodSignature signature{method.descriptor, method.flags, low_address(method.holder->mirror_cell),
                                  probing_for(method)};
  const Code* bytecode = method.info != nullptr ? method.info->code : nullptr;
  // The intrinsic of an empty method, such as Object.<init>, does something that its bytecode does not.
  const bool needs_bytecode = signature.probing.is_on() && bytecode != nullptr && bytecode->bytes.size() > 1;
  if (const std::optional<Instruction> intrinsic = intrinsic_for(method); intrinsic && !needs_bytecode) {
    return translate_single(signature, *intrinsic, bytecode, arena);
  }
  if (method.flags.is_native()) {
    return translate_single(signature, {.form = {Op::kUnlinked, computational_type(method.return_type)}},
                            nullptr, arena);
  }
  if (bytecode == nullptr) return nullptr;
  return translate(signature, *bytecode, method.holder->file->pool, arena);
}

}  // namespace

SlotCode* prepare(Method& method) {
  if (SlotCode* known = method.slot_code.load(std::memory_order_acquire)) return known;
  SlotCode* code = translate_body(method);
  if (code == nullptr) return nullptr;
  engines.interpreter->set_handlers(*code, 0, code->size());
  const CodeAddress entry = engines.interpreter->entry_for(method.argument_count);

  const FutexLock::Guard guard(publication_lock);
  if (SlotCode* winner = method.slot_code.load(std::memory_order_relaxed)) return winner;
  method.first_instruction = low_address(code->instructions.data());
  method.frame_size = code->frame_size();
  if (engines.tiering != nullptr) method.budget = engines.tiering->first_budget(method, *code);
  // Once the code is visible the method may be compiled, and that entry must not be overwritten.
  method.slot_code.store(code, std::memory_order_release);
  uint32_t unprepared = first_call_entry;
  method.entry.compare_exchange_strong(unprepared, entry);
  return code;
}

void before_call(Method& method) {
  if (prepare(method) == nullptr) {
    method.entry.store(engines.stubs.uncallable, std::memory_order_relaxed);
  } else if (engines.tiering != nullptr) {
    engines.tiering->on_call(method);
  }
}

}  // namespace cortado
