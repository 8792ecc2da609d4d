#include "runtime/execution/vm_calls.h"

#include <cmath>
#include <tuple>
#include <utility>

#include "runtime/execution/deoptimization.h"
#include "runtime/execution/installed_code.h"
#include "runtime/execution/memory_faults.h"
#include "runtime/execution/probed_methods.h"
#include "runtime/execution/site_linking.h"
#include "runtime/execution/unwinding.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/collection.h"
#include "runtime/linking/dispatch.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/monitors.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/flags.h"

namespace cortado {
namespace {

void poll(Thread& thread) {
  thread.poll();
  if (flags().StressGcEveryPoll != 0) collect_if_stress_is_due(thread);
}

Result<CodeAddress> link_site(Thread& thread) {
  sweep_code_if_due(thread);
  return link_current_instruction(thread);
}

Continuation enter_hot_loop(Thread& thread) {
  sweep_code_if_due(thread);
  thread.poll();
  const Frame frame(thread.anchor);
  const Activation loop = frame.innermost();
  const CodeAddress entry = engines.tiering->on_hot_loop(*loop.method, loop.index);
  return {entry, entry != 0 ? frame.sp() : nullptr};
}

Continuation leave_compiled_code(Thread& thread) {
  const Frame trapped(thread.anchor);
  report_trap(*trapped.compiled(), trapped.innermost(), trapped.site().trap);
  sweep_code_if_due(thread);
  const Frame frame(thread.anchor);
  return deoptimize(frame, frame.innermost());
}

Continuation resume_invalidated(Thread& thread, int64_t result) {
  const Frame frame(thread.anchor);
  if (frame.site().completes_instruction) return deoptimize_with_result(frame, result);
  return deoptimize(frame, frame.innermost());
}

Result<Method*> select_interface(Thread& thread, Class* receiver, InterfaceSelector* selector) {
  return select_interface_method(thread, *receiver, *selector);
}

Result<Ref<Object>> allocate_instance(Thread& thread, Class* cls) { return new_instance(thread, *cls); }

Result<Ref<Object>> allocate_mirrored(Thread& thread, Handle<Mirror> mirror) {
  Class& cls = *mirror->mirrored();
  if (cls.is_primitive() || cls.is_array() || cls.flags.has_any(kAccAbstract | kAccInterface)) {
    return raise(thread, Throwable::kInstantiationException, external_name(cls));
  }
  if (cls.shape == Shape::kMirror)
    return raise(thread, Throwable::kIllegalAccessException, external_name(cls));
  TRY(initialize(thread, cls));
  return new_instance(thread, cls);
}

Result<Ref<Array>> allocate_array(Thread& thread, Class* cls, int32_t length) {
  return new_array(thread, *cls, length);
}

Result<Ref<Array>> allocate_multi_array(Thread& thread, Class* cls, int32_t dimensions) {
  int32_t lengths[ThreadContext::kMaxArguments];
  for (int32_t i = 0; i < dimensions; ++i) lengths[i] = thread.arguments[i].as_int();
  return new_multi_array(thread, *cls, std::span(lengths, dimensions));
}

Result<void> note_finalizable(Thread& thread, Handle<Object> object) {
  return register_finalizer(thread, object);
}
void enter_monitor(Thread& thread, Handle<Object> object) { monitor_enter(thread, object); }
Result<void> exit_monitor(Thread& thread, Handle<Object> object) { return monitor_exit(thread, object); }
int32_t hash_object(Thread& thread, Handle<Object> object) { return identity_hash(thread, object.get()); }

float float_remainder(Thread& /*thread*/, float left, float right) { return std::fmod(left, right); }
double double_remainder(Thread& /*thread*/, double left, double right) { return std::fmod(left, right); }

void throw_object(Thread& thread, Handle<Object> throwable) { thread.rethrow(throwable.get()); }
void throw_null_pointer(Thread& thread) { raise(thread, Throwable::kNullPointerException); }
void throw_division_by_zero(Thread& thread) { raise(thread, Throwable::kArithmeticException, "/ by zero"); }
void throw_memory_fault(Thread& thread) { raise_memory_fault(thread); }
void throw_stack_overflow(Thread& thread) { raise_stack_overflow(thread); }

void throw_out_of_bounds(Thread& thread, Handle<Array> array, int32_t index) {
  raise_index_out_of_bounds(thread, index, array->length());
}

void throw_class_cast(Thread& thread, Handle<Object> object, Class* target) {
  raise_class_cast(thread, *object->cls(), *target);
}

void throw_array_store(Thread& thread, Handle<Object> value) {
  raise(thread, Throwable::kArrayStoreException, external_name(*value->cls()));
}

void throw_uncallable(Thread& thread, Method* method, int64_t first_argument) {
  if (method->flags.is_abstract()) {
    raise_abstract_method(thread, *method, Value(first_argument).as_ref()->cls());
  } else {
    raisef(thread, Throwable::kLinkageError, "{}.{}{} is too large to run", external_name(*method->holder),
           method->name, method->descriptor);
  }
}

// The rest turns each function above into a VmFunction.

template <typename T>
T from_word(Thread& thread, uint64_t word) {
  const Value value = Value::from_bits(word);
  if constexpr (std::is_pointer_v<T>) {
    return from_low_address<std::remove_pointer_t<T>>(static_cast<uint32_t>(word));
  } else if constexpr (std::is_same_v<T, float>) {
    return value.as_float();
  } else if constexpr (std::is_same_v<T, double>) {
    return value.as_double();
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(word);
  } else {
    return T(thread.root(value.as_ref()).cell());
  }
}

Continuation returning(Continuation continuation) { return continuation; }
Continuation returning(Value value) { return {value.bits(), nullptr}; }
Continuation returning(CodeAddress address) { return {address, nullptr}; }
Continuation returning(int32_t value) { return returning(Value(value)); }
Continuation returning(float value) { return returning(Value(value)); }
Continuation returning(double value) { return returning(Value(value)); }
Continuation returning(const Method* method) { return {low_address(method), nullptr}; }
Continuation returning(Result<void> /*result*/) { return {}; }
template <typename T>
Continuation returning(Result<T> result) {
  return result.ok() ? returning(result.value()) : Continuation{};
}

template <typename R, typename... Parameters>
Continuation call_with_words(R (*function)(Thread&, Parameters...), Thread& thread, const uint64_t* words) {
  const HandleScope scope(thread);
  [[maybe_unused]] const auto next_word = [&] { return *words++; };
  const std::tuple<Thread&, Parameters...> arguments{thread, from_word<Parameters>(thread, next_word())...};
  if constexpr (std::is_void_v<R>) {
    std::apply(function, arguments);
    return {};
  } else {
    return returning(std::apply(function, arguments));
  }
}

template <auto kFunction>
Continuation enter_vm(Thread& thread, uint64_t first, uint64_t second) {
  const uint64_t words[] = {first, second};
  const Continuation continuation = call_with_words(kFunction, thread, words);
  return thread.has_exception() ? unwind(thread) : continuation;
}

}  // namespace

const VmFunction kVmFunctions[kVmCallCount] = {
#define VM_CALL(name, function, outcome) enter_vm<function>,
#include "runtime/execution/vm_calls.def"
#undef VM_CALL
};

}  // namespace cortado
