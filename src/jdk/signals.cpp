// jdk.internal.misc.Signal.
#include "runtime/threads/signals.h"

#include "jni/entry.h"

namespace cortado {

JVM_EXPORT jint JVM_FindSignal(const char* name) { return find_signal(name).value_or(-1); }

JVM_EXPORT void* JVM_RegisterSignal(jint number, void* handler) {
  const SignalAction action{reinterpret_cast<intptr_t>(handler)};
  const auto body = [&](Thread& thread) { return register_signal(thread, number, action); };
  return reinterpret_cast<void*>(enter_vm(*Thread::current(), body));
}

JVM_EXPORT jboolean JVM_RaiseSignal(jint number) { return static_cast<jboolean>(raise_signal(number)); }

}  // namespace cortado
