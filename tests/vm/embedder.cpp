// A program that holds the VM and knows it only through jni.h. Its argument says how it ends.
#include <jni.h>
#include <sys/mman.h>

#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <string_view>
#include <thread>
#include <vector>

namespace {

int print_hook(FILE* /*stream*/, const char* format, va_list arguments) {
  std::printf("vfprintf hook: ");
  return std::vprintf(format, arguments);
}

void exit_hook(jint status) { std::printf("exit hook: %d\n", status); }
void abort_hook() { std::puts("abort hook"); }
void own_bus_handler(int /*number*/) { std::puts("own handler"); }

// As a crash reporter does.
void own_crash_handler(int number) {
  std::puts("own handler");
  std::signal(number, SIG_DFL);
  std::raise(number);
}

// As a runtime does that uses faults for its own ends.
sigjmp_buf recovery;
void recovering_handler(int /*number*/) { siglongjmp(recovery, 1); }

// Repairs the fault and returns, with the flag that System V's signal() sets.
alignas(4096) char guarded[4096];
void repairing_handler(int /*number*/) { mprotect(guarded, sizeof guarded, PROT_READ | PROT_WRITE); }

char* volatile wild = reinterpret_cast<char*>(16);

void count_on_native_threads(JavaVM* vm, JNIEnv* env) {
  jclass cls = env->FindClass("java/util/concurrent/atomic/AtomicInteger");
  jobject counter = env->NewGlobalRef(env->NewObject(cls, env->GetMethodID(cls, "<init>", "()V")));
  jmethodID increment = env->GetMethodID(cls, "incrementAndGet", "()I");
  const auto count = [=] {
    JNIEnv* own = nullptr;
    if (vm->AttachCurrentThread(reinterpret_cast<void**>(&own), nullptr) != JNI_OK) return;
    for (int i = 0; i < 1000; ++i) own->CallIntMethod(counter, increment);
    vm->DetachCurrentThread();
  };
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) thread = std::jthread(count);
  threads.clear();
  std::printf("counted %d\n", env->CallIntMethod(counter, env->GetMethodID(cls, "get", "()I")));
}

JavaVMOption option(const char* text, void* hook = nullptr) { return {const_cast<char*>(text), hook}; }

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::string_view mode = arguments[1];
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  if (mode == "handled-bus-error") std::signal(SIGBUS, own_bus_handler);
  if (mode.starts_with("reported-")) std::signal(SIGSEGV, own_crash_handler);
  if (mode == "recovered-fault") std::signal(SIGSEGV, recovering_handler);
  if (mode == "repaired-once") sysv_signal(SIGSEGV, repairing_handler);
  JavaVMOption options[] = {option("vfprintf", reinterpret_cast<void*>(print_hook)),
                            option("exit", reinterpret_cast<void*>(exit_hook)),
                            option("abort", reinterpret_cast<void*>(abort_hook)),
                            option(mode == "bad-option" ? "-Xnonsense" : "-Xmx64m")};
  JavaVMInitArgs settings{JNI_VERSION_10, std::size(options), options, JNI_FALSE};
  JavaVM* vm = nullptr;
  JNIEnv* env = nullptr;
  if (JNI_CreateJavaVM(&vm, reinterpret_cast<void**>(&env), &settings) != JNI_OK) return 1;

  if (mode == "threads") count_on_native_threads(vm, env);
  if (mode == "fatal") env->FatalError("on purpose");
  if (mode.ends_with("bus-error")) std::raise(SIGBUS);
  if (mode.ends_with("-fault") && sigsetjmp(recovery, 1) == 0) *wild = 1;
  if (mode == "repaired-once" && mprotect(guarded, sizeof guarded, PROT_NONE) == 0)
    *static_cast<volatile char*>(guarded) = 1;
  if (mode == "reported-in-vm") env->GetArrayLength(reinterpret_cast<jarray>(wild));
  if (mode == "exit") {
    jclass system = env->FindClass("java/lang/System");
    env->CallStaticVoidMethod(system, env->GetStaticMethodID(system, "exit", "(I)V"), 7);
  }
  return vm->DestroyJavaVM();
}
