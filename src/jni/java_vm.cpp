#include "jni/java_vm.h"

#include "jni/local_frame.h"
#include "jni/references.h"
#include "runtime/execution/stack_walk.h"
#include "runtime/heap/strings.h"
#include "runtime/threads/attachment.h"
#include "runtime/threads/java_threads.h"

namespace cortado {
namespace {

constinit std::atomic<bool> is_open{false};

Result<void> create_java_thread(Thread& thread, const JavaVMAttachArgs* arguments, bool is_daemon) {
  HandleScope scope(thread);
  Handle<Object> group;
  Handle<String> name;
  if (arguments != nullptr && is_supported_jni_version(arguments->version)) {
    group = handle_of(arguments->group);
    if (arguments->name != nullptr) name = scope.root(TRY(new_string(thread, arguments->name)));
  }
  return create_attached_java_thread(thread, group, name, is_daemon);
}

template <bool kIsDaemon>
jint attach(JavaVM* /*vm*/, void** env, void* arguments) {
  if (Thread* attached = Thread::current()) {
    *env = env_of(*attached);
    return JNI_OK;
  }
  if (!is_open) return JNI_ERR;
  Thread* thread = attach_current_thread();
  if (thread == nullptr) return JNI_ENOMEM;
  if (!create_java_thread(*thread, static_cast<JavaVMAttachArgs*>(arguments), kIsDaemon).ok()) {
    detach_current_thread(*thread);
    return JNI_ERR;
  }
  *env = hand_over_to_native_code(*thread);
  return JNI_OK;
}

bool has_java_frames(Thread& thread) {
  bool found = false;
  for_each_java_frame(thread, [&](const JavaFrame& /*frame*/) {
    found = true;
    return false;
  });
  return found;
}

jint detach(JavaVM* /*vm*/) {
  Thread* thread = Thread::current();
  if (thread == nullptr) return JNI_OK;
  thread->become_running();
  if (has_java_frames(*thread)) {
    thread->become_safe();
    return JNI_ERR;
  }
  while (LocalFrame::pop(*thread)) {
  }
  exit_java_thread(*thread);
  detach_current_thread(*thread);
  return JNI_OK;
}

jint get_env(JavaVM* /*vm*/, void** env, jint version) {
  *env = nullptr;
  Thread* thread = Thread::current();
  if (thread == nullptr) return JNI_EDETACHED;
  if (!is_supported_jni_version(version)) return JNI_EVERSION;
  *env = env_of(*thread);
  return JNI_OK;
}

constinit JNIInvokeInterface_ invocation_functions{
    .reserved0 = nullptr,
    .reserved1 = nullptr,
    .reserved2 = nullptr,
    .DestroyJavaVM = nullptr,
    .AttachCurrentThread = attach<false>,
    .DetachCurrentThread = detach,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach<true>,
};
constinit JavaVM the_java_vm{&invocation_functions};

}  // namespace

bool is_supported_jni_version(jint version) {
  switch (version) {
    case JNI_VERSION_1_1:
    case JNI_VERSION_1_2:
    case JNI_VERSION_1_4:
    case JNI_VERSION_1_6:
    case JNI_VERSION_1_8:
    case JNI_VERSION_9:
    case JNI_VERSION_10: return true;
    default: return false;
  }
}

JavaVM& java_vm() { return the_java_vm; }

void open_java_vm(jint (*destroy)(JavaVM* vm)) {
  invocation_functions.DestroyJavaVM = destroy;
  is_open = true;
}

void close_java_vm() { is_open = false; }

bool is_java_vm_open() { return is_open; }

JNIEnv* hand_over_to_native_code(Thread& thread) {
  LocalFrame::push(thread);
  JNIEnv* env = env_of(thread);
  thread.become_safe();
  return env;
}

}  // namespace cortado
