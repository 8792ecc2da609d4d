#include "vm/shutdown.h"

#include "image/image_list.h"
#include "interp/interpreter.h"
#include "jit/tiering.h"
#include "jni/entry.h"
#include "jni/java_vm.h"
#include "runtime/known.h"
#include "runtime/monitoring/gc_log.h"
#include "runtime/monitoring/memory_areas.h"
#include "runtime/observer.h"
#include "runtime/threads/java_threads.h"
#include "runtime/threads/safepoint.h"
#include "support/flags.h"
#include "support/host.h"

namespace cortado {
namespace {

constinit KnownClass shutdown_class{"java/lang/Shutdown"};
constinit KnownMethod run_shutdown_hooks{shutdown_class, "shutdown", "()V"};

void print_exit_reports(Thread& thread) {
  notify(&Observer::on_exit, thread);
  append_to_image_list(thread);
  report_instruction_pairs();
  report_compilation_times();
  log_heap_at_exit();
  if (flags().PrintMemoryAreas) print_memory_areas(thread);
}

}  // namespace

jint destroy_java_vm(JavaVM* vm) {
  char name[] = "DestroyJavaVM";
  JavaVMAttachArgs arguments{kJniVersion, name, nullptr};
  void* env = nullptr;
  if (const jint status = vm->AttachCurrentThread(&env, &arguments); status != JNI_OK) return status;

  Thread& thread = *Thread::current();
  thread.become_running();
  thread.take_exception();
  wait_for_non_daemon_threads(thread);
  if (!run_shutdown_hooks.call(thread).ok()) thread.take_exception();
  exit_java_thread(thread);
  print_exit_reports(thread);

  close_java_vm();
  [[maybe_unused]] static const StoppedWorld* const never_resumed = new StoppedWorld(thread);
  Thread::set_current(nullptr);
  return JNI_OK;
}

// A VM may save its state here, before the hooks run; Cortado has none to save.
JVM_EXPORT void JVM_BeforeHalt() {}

JVM_EXPORT void JVM_Halt(jint status) {
  enter_vm(*Thread::current(), [](Thread& thread) { print_exit_reports(thread); });
  exit_process(status);
}

}  // namespace cortado
