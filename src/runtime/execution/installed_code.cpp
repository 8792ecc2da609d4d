#include "runtime/execution/installed_code.h"

#include <algorithm>
#include <vector>

#include "object/class.h"
#include "runtime/execution/deoptimization.h"
#include "runtime/execution/execution.h"
#include "runtime/observer.h"
#include "runtime/recent_events.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread.h"
#include "support/bits.h"

namespace cortado {
namespace {

using State = CompiledMethod::State;

constexpr size_t kMostGarbage = 4 * MiB;

// Guarded by code_lock, or by a stopped world.
struct Registry {
  std::vector<CompiledMethod*> all;
  std::vector<CompiledMethod*> with_young_objects;
  std::atomic<size_t> bytes_retired_since_sweep{0};
  bool has_running_invalid_frames = false;
};

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

void for_each_compiled_frame(const StoppedWorld& world, FunctionRef<void(const Frame&)> action) {
  world.for_each_thread([&](Thread& thread) {
    for_each_frame(thread, [&](const Frame& frame) {
      if (frame.compiled() != nullptr) action(frame);
      return true;
    });
  });
}

void invalidate_dependents(const Method& method) {
  for (CompiledMethod* code : registry().all) {
    if (code->state == State::kInvalid || std::ranges::count(code->not_overridden, &method) == 0) continue;
    invalidate(*code, RetireReason::kOverridden);
    registry().has_running_invalid_frames = true;
  }
}

}  // namespace

void install(CompiledMethod& code) {
  Method& method = code.method();
  if (CompiledMethod* previous = method.compiled.load(std::memory_order_relaxed))
    retire(*previous, RetireReason::kReplaced);
  record_event(RecentEvent::Kind::kCompiled, method.holder->name.view(), method.name.view());
  registry().all.push_back(&code);
  if (!code.objects.empty()) registry().with_young_objects.push_back(&code);
  for (Method* relied_on : code.not_overridden) relied_on->has_dependents = true;
  method.compiled.store(&code, std::memory_order_release);
  method.entry.store(code.entry(), std::memory_order_release);
}

void retire(CompiledMethod& code, RetireReason reason) {
  if (code.state != State::kInUse) return;
  code.state = State::kRetired;
  code.retire_reason = reason;
  Method& method = code.method();
  method.compiled.store(nullptr, std::memory_order_relaxed);
  method.entry.store(engines.interpreter->entry_for(method.argument_count), std::memory_order_release);
  registry().bytes_retired_since_sweep += code.block_size();
  engines.tiering->on_retired(code);
  record_event(RecentEvent::Kind::kRetired, method.holder->name.view(), method.name.view(),
               static_cast<uint8_t>(reason));
  notify(&Observer::on_retired, code);
}

void retire_cold_code() {
  for (CompiledMethod* code : registry().all) {
    if (code->state != State::kInUse) continue;
    if (code->awaits_call) {
      retire(*code, RetireReason::kUnused);
    } else {
      code->awaits_call = true;
      code->method().entry = first_call_entry;
    }
  }
}

std::span<CompiledMethod* const> all_installed_code() { return registry().all; }

void invalidate(CompiledMethod& code, RetireReason reason) {
  retire(code, reason);
  code.state = State::kInvalid;
}

void free_unused_code() {
  Registry& codes = registry();
  const auto is_garbage = [](const CompiledMethod* code) {
    return code->state != State::kInUse && !code->has_frames;
  };
  std::erase_if(codes.with_young_objects, is_garbage);
  std::erase_if(codes.all, [&](CompiledMethod* code) {
    const bool is_freed = is_garbage(code);
    code->has_frames = false;
    if (!is_freed) return false;
    notify(&Observer::on_freed, *code);
    code->destroy(*code_cache);
    return true;
  });
  codes.bytes_retired_since_sweep = 0;
}

void sweep_code_if_due(Thread& thread) {
  Registry& codes = registry();
  if (codes.bytes_retired_since_sweep < std::min(kMostGarbage, code_cache->block_capacity() / 16)) return;
  const StoppedWorld world(thread);
  for_each_compiled_frame(world, [](const Frame& frame) { frame.compiled()->has_frames = true; });
  free_unused_code();
}

void note_overridden(Thread& thread, std::span<Method* const> methods) {
  {
    const FutexLock::Guard guard(code_lock);
    for (Method* method : methods) {
      if (!method->is_overridden.exchange(true) && method->has_dependents) invalidate_dependents(*method);
    }
    // Another thread may have found the dependents and not yet have stopped their frames.
    if (!registry().has_running_invalid_frames) return;
  }
  const StoppedWorld world(thread);
  for_each_compiled_frame(world, [](const Frame& frame) {
    if (frame.compiled()->state == State::kInvalid) deoptimize_on_return(frame);
  });
  registry().has_running_invalid_frames = false;
}

void visit_code_roots(RootVisitor& visitor, Collection collection) {
  std::vector<CompiledMethod*>& young = registry().with_young_objects;
  if (collection == Collection::kFull) young = registry().all;
  std::erase_if(young, [&](const CompiledMethod* code) { return !code->visit_objects(visitor); });
}

}  // namespace cortado
