// How a probe hears of what the VM does. While there is none, an event costs one test.
//
// Threads: observers are added during boot, and never removed. An event comes on the thread that causes
//          it, perhaps under a lock of the VM, so only on_exit may collect or call Java.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "support/os.h"

namespace cortado {

class Class;
class CompiledMethod;
class Thread;
struct PauseRecord;

enum class ClassPhase : uint8_t { kLoad, kLink, kInitialize };
struct CompilationNotes;
enum class TrapReason : uint8_t;

// Times are those of monotonic_nanos().
struct CompilationEvent {
  CompiledMethod& code;
  std::optional<uint32_t> loop;  // The instruction at which a running frame is waiting for the code.
  int64_t start_nanos;
  int64_t end_nanos;
  const CompilationNotes* notes = nullptr;  // Needs keeps_compilation_notes.
};

// A compiled frame is about to become interpreted frames, which go on at this instruction.
struct TrapEvent {
  const CompiledMethod& code;
  uint32_t scope;
  uint32_t index;
  TrapReason reason;
};

class Observer {
 public:
  // Permanent machine code: the shared stubs, or a part of the interpreter.
  virtual void on_stub(uint32_t /*start*/, uint32_t /*size*/, std::string_view /*name*/) {}
  // These three come under code_lock or in a stopped world. The first comes before the code can run.
  virtual void on_compiled(const CompilationEvent& /*event*/) {}
  virtual void on_retired(const CompiledMethod& /*code*/) {}
  virtual void on_freed(const CompiledMethod& /*code*/) {}
  // The phase has just succeeded. Those of other classes may have come within it.
  virtual void on_class_phase(ClassPhase /*phase*/, const Class& /*cls*/, int64_t /*start_nanos*/) {}
  // The world is still stopped.
  virtual void on_pause(const PauseRecord& /*record*/) {}
  // Comes without a lock, and before the retirement that it may cause.
  virtual void on_trap(const TrapEvent& /*event*/) {}
  // In a stopped world, before the classes of the groups that are not reached are freed.
  virtual void on_unloading() {}
  // Both come on the thread in question.
  virtual void on_thread_start(Thread& /*thread*/) {}
  virtual void on_thread_end(Thread& /*thread*/) {}
  // The program has ended, but daemon threads may still run.
  virtual void on_exit(Thread& /*thread*/) {}

  Observer* next = nullptr;

 protected:
  ~Observer() = default;
};

inline constinit Observer* first_observer = nullptr;

inline bool is_observed() { return first_observer != nullptr; }

// Spares the clock while nobody observes.
inline int64_t observed_nanos() { return is_observed() ? monotonic_nanos() : 0; }

inline void add_observer(Observer& observer) {
  Observer** end = &first_observer;
  while (*end != nullptr) end = &(*end)->next;
  *end = &observer;
}

// As in `notify(&Observer::on_retired, code)`.
template <typename Event, typename... Arguments>
void notify(Event event, Arguments&&... arguments) {
  for (Observer* observer = first_observer; observer != nullptr; observer = observer->next)
    (observer->*event)(arguments...);
}

}  // namespace cortado
