// The initialisation procedure of JVMS 5.5.
//
// Threads: one lock stands for the initialisation locks of all classes. It is held only to change a
//          class's state, and waiting happens outside it, on a counter of finished initialisations.
#include <atomic>
#include <vector>

#include "object/interface_walk.h"
#include "object/loader_data.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/resolution.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/loading.h"
#include "runtime/observer.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/futex_lock.h"
#include "support/log.h"
#include "support/os.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constinit FutexLock initialization_lock;
constinit std::atomic<uint32_t> awaited_outcomes{0};

constinit KnownClass initializer_error{"java/lang/ExceptionInInitializerError"};
constinit KnownMethod initializer_error_from_cause{initializer_error, "<init>", "(Ljava/lang/Throwable;)V"};
constinit KnownMethod initializer_error_from_message{initializer_error, "<init>", "(Ljava/lang/String;)V"};
constinit KnownField<String> detail_message{known::throwable, "detailMessage"};
constinit KnownField<Object> backtrace{known::throwable, "backtrace"};
constinit KnownField<int32_t> backtrace_depth{known::throwable, "depth"};
constinit KnownField<String> thread_name{known::thread, "name"};

enum class Turn : uint8_t { kOurs, kNothingToDo, kFailedBefore };

// Steps 1 to 6.
Turn await_turn(Thread& thread, Class& cls) {
  ClassLinkage::Initialization& initialization = cls.linkage->initialization;
  for (;;) {
    uint32_t outcomes_seen = 0;
    {
      const FutexLock::Guard guard(initialization_lock);
      const ClassState state = cls.state.load(std::memory_order_relaxed);
      if (state == ClassState::kErroneous) return Turn::kFailedBefore;
      if (state == ClassState::kInitialized || initialization.thread == &thread) return Turn::kNothingToDo;
      if (state == ClassState::kLinked) {
        cls.state.store(ClassState::kInitializing, std::memory_order_relaxed);
        initialization.thread = &thread;
        return Turn::kOurs;
      }
      initialization.is_awaited = true;
      outcomes_seen = awaited_outcomes.load();
    }
    const SafeScope safe(thread);
    futex_wait(awaited_outcomes, outcomes_seen);
  }
}

void finish(Class& cls, ClassState outcome) {
  const FutexLock::Guard guard(initialization_lock);
  // Pairs with the acquire load in is_initialized(). A thread that skips the lock must still see
  // every static field that <clinit> wrote.
  cls.state.store(outcome, std::memory_order_release);
  cls.linkage->initialization.thread = nullptr;
  if (!cls.linkage->initialization.is_awaited) return;
  ++awaited_outcomes;
  futex_wake_all(awaited_outcomes);
}

Result<void> assign_constant_values(Thread& thread, Class& cls) {
  for (const Field& field : cls.fields) {
    if (field.info == nullptr || field.info->constant_value == kNoCpIndex) continue;
    const Constant constant = TRY(resolve_constant(thread, cls, field.info->constant_value));
    const Value value = constant.cell != nullptr ? Value(*constant.cell) : constant.primitive;
    store_value(cls.mirror()->address_of<std::byte>(field.offset), field.type, value);
  }
  return {};
}

// Depth first, and only those that declare a default method.
Result<void> initialize_superinterfaces(Thread& thread, const Class& cls) {
  if (!cls.linkage->inherits_default_methods) return {};
  std::vector<Class*> in_order;
  InterfaceWalk().above(
      cls, [](const Class& /*interface*/) { return InterfaceWalk::Next::kGoAbove; },
      [&](Class& interface) {
        if (interface.linkage->declares_default_methods) in_order.push_back(&interface);
      });
  for (Class* interface : in_order) TRY(initialize(thread, *interface));
  return {};
}

Result<void> initialize_supertypes(Thread& thread, const Class& cls) {
  if (cls.is_interface() || cls.super == nullptr) return {};
  if (!cls.super->is_initialized()) {
    TRY(thread.check_stack());
    TRY(initialize_slowly(thread, *cls.super));
  }
  return initialize_superinterfaces(thread, cls);
}

Result<void> run_initializers(Thread& thread, Class& cls) {
  TRY(assign_constant_values(thread, cls));
  TRY(initialize_supertypes(thread, cls));
  log_info(LogTag::kClassInit, "Initializing '{}'", cls.name);
  Method* initializer = cls.linkage->methods.find(sym::clinit, sym::void_descriptor);
  if (initializer == nullptr || !initializer->flags.is_static()) return {};
  const int64_t start = observed_nanos();
  TRY(call_java(thread, *initializer, {}));
  notify(&Observer::on_class_phase, ClassPhase::kInitialize, cls, start);
  return {};
}

// Steps 11 and 12, with the failure pending.
Thrown fail(Thread& thread, Class& cls) {
  ClassLinkage::Initialization& initialization = cls.linkage->initialization;
  const Handle<Object> failure(cls.group->new_root(thread.take_exception()));
  initialization.failure = failure.cell();
  const Ref<Object> java_thread = decode(thread.java_thread);
  if (const Ref<String> name = java_thread ? thread_name.get(java_thread) : nullptr) {
    initialization.failed_thread_name = cls.group->symbols().intern(to_modified_utf8(name));
  }
  finish(cls, ClassState::kErroneous);
  if (is_instance_of(failure.get(), Throwable::kError)) return thread.rethrow(failure.get());
  return thread.rethrow(TRY(initializer_error_from_cause.construct(thread, {failure})));
}

// The cause tells of the first failure and has its stack trace, without being that very object.
Thrown raise_failed_before(Thread& thread, const Class& cls) {
  const ClassLinkage::Initialization& initialization = cls.linkage->initialization;
  const Handle<Object> failure(initialization.failure);
  const Ref<String> detail = detail_message.get(failure.get());
  const std::string summary =
      fmt::format("Exception {}{} [in thread \"{}\"]", external_name(*failure->cls()),
                  detail ? ": " + to_modified_utf8(detail) : "", initialization.failed_thread_name);

  HandleScope scope(thread);
  const Handle<String> message = scope.root(TRY(new_string(thread, summary)));
  const Handle<Object> cause = scope.root(TRY(initializer_error_from_message.construct(thread, {message})));
  backtrace.set(cause.get(), backtrace.get(failure.get()));
  backtrace_depth.set(cause.get(), backtrace_depth.get(failure.get()));
  return raise(thread, Throwable::kNoClassDefFoundError, "Could not initialize class " + external_name(cls),
               cause);
}

}  // namespace

Result<void> initialize_slowly(Thread& thread, Class& cls) {
  TRY(link_class(thread, cls));
  switch (await_turn(thread, cls)) {
    case Turn::kNothingToDo: return {};
    case Turn::kFailedBefore: return raise_failed_before(thread, cls);
    case Turn::kOurs: break;
  }
  if (!run_initializers(thread, cls).ok()) return fail(thread, cls);
  finish(cls, ClassState::kInitialized);
  return {};
}

}  // namespace cortado
