// JNI's operations on the pending exception.
#include <cstdio>

#include "jni/function_table.h"
#include "jni/instances.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/throwables.h"
#include "support/fatal_errors.h"
#include "support/host.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constinit KnownField<String> thread_name{known::thread, "name"};
constinit KnownMethod print_stack_trace{known::throwable, "printStackTrace", "()V"};

jint throw_object(Thread& thread, Handle<Object> throwable) {
  if (!throwable) return JNI_ERR;
  thread.rethrow(throwable.get());
  return JNI_OK;
}

Result<void> construct_and_throw(Thread& thread, Class& cls, const char* message) {
  const Symbol descriptor =
      message != nullptr ? Symbol::intern("(Ljava/lang/String;)V") : sym::void_descriptor;
  Method* constructor = cls.find_method(sym::init, descriptor);
  if (constructor == nullptr) {
    return raisef(thread, Throwable::kNoSuchMethodError, "{}.<init>{}", external_name(cls), descriptor);
  }
  const Handle<Object> throwable = thread.root(TRY(instantiate(thread, cls)));
  if (message != nullptr) {
    const Handle<String> text = thread.root(TRY(new_string(thread, message)));
    TRY(call_java(thread, *constructor, {throwable, text}));
  } else {
    TRY(call_java(thread, *constructor, {throwable}));
  }
  thread.rethrow(throwable.get());
  return {};
}

jint throw_new(Thread& thread, Class& cls, const char* message) {
  thread.take_exception();  // The new one replaces it, and its constructor must not see it.
  return status_of(construct_and_throw(thread, cls, message));
}

Ref<Object> pending_exception(Thread& thread) { return decode(thread.pending_exception); }

void clear_exception(Thread& thread) { thread.take_exception(); }

void describe_exception(Thread& thread) {
  const Handle<Object> throwable = thread.root(thread.take_exception());
  if (!throwable || is_instance_of(throwable.get(), Throwable::kThreadDeath)) return;
  if (const Ref<Object> java_thread = decode(thread.java_thread)) {
    print_message(stderr,
                  fmt::format("Exception in thread \"{}\" ", to_modified_utf8(thread_name.get(java_thread))));
  }
  if (!print_stack_trace.call(thread, {throwable}).ok()) {
    print_message(stderr,
                  fmt::format("{}, whose printStackTrace() threw {}\n", external_name(*throwable->cls()),
                              external_name(*thread.take_exception()->cls())));
  }
}

// A collection may change the reference, but never whether it is null, so this needs no transition.
jboolean check_exception(JNIEnv* env) {
  const HeapRef pending = std::atomic_ref(thread_of(env).pending_exception).load(std::memory_order_relaxed);
  return pending != HeapRef::kNull ? JNI_TRUE : JNI_FALSE;
}

void fatal_error(JNIEnv* /*env*/, const char* message) {
  give_up("FATAL ERROR in native method: {}", message);
}

}  // namespace

void add_exception_functions(FunctionTable& table) {
  table.Throw = jni_function<throw_object>;
  table.ThrowNew = jni_function<throw_new>;
  table.ExceptionOccurred = jni_function<pending_exception>;
  table.ExceptionClear = jni_function<clear_exception>;
  table.ExceptionDescribe = jni_function<describe_exception>;
  table.ExceptionCheck = check_exception;
  table.FatalError = fatal_error;
}

}  // namespace cortado
