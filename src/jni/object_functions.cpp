// JNI's operations on any object: allocation, type tests and monitors.
#include "jni/function_table.h"
#include "jni/instances.h"
#include "runtime/threads/monitors.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

Class* class_of_object(Thread& /*thread*/, Handle<Object> object) { return object->cls(); }

bool is_instance(Thread& /*thread*/, Handle<Object> object, Class& cls) {
  return !object || object->cls()->is_subtype_of(cls);
}

Result<void> enter_monitor(Thread& thread, Handle<Object> object) {
  if (!object) return raise(thread, Throwable::kNullPointerException);
  monitor_enter(thread, object);
  return {};
}

Result<void> exit_monitor(Thread& thread, Handle<Object> object) {
  if (!object) return raise(thread, Throwable::kNullPointerException);
  return monitor_exit(thread, object);
}

template <auto kOperation>
jint with_status(Thread& thread, Handle<Object> object) {
  return status_of(kOperation(thread, object));
}

}  // namespace

void add_object_functions(FunctionTable& table) {
  table.AllocObject = jni_function<instantiate>;
  table.GetObjectClass = jni_function<class_of_object>;
  table.IsInstanceOf = jni_function<is_instance>;
  table.MonitorEnter = jni_function<with_status<enter_monitor>>;
  table.MonitorExit = jni_function<with_status<exit_monitor>>;
}

}  // namespace cortado
