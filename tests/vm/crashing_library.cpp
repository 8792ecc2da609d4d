// The native half of Crashes.java: the mistakes that JNI code makes.
#include <jni.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <thread>

namespace {

// Volatile, so that the compiler neither sees the mistakes nor drops them.
char* volatile wild = reinterpret_cast<char*>(16);
volatile int zero = 0;
volatile size_t sink = 0;

[[gnu::noinline]] void write_wildly() { *wild = 1; }

[[gnu::noinline]] int recurse(int depth) {
  volatile int frame[16] = {depth};
  return zero != 0 ? 0 : recurse(depth + 1) + frame[0];
}

[[gnu::noinline]] void smash_stack(size_t size) {
  char buffer[16];
  char* volatile start = buffer;
  for (size_t i = 0; i < size; ++i) static_cast<volatile char*>(start)[i] = 'A';
  write_wildly();
  sink = 0;
}

// With other threads in the process, the C library aborts while it holds the heap's lock.
void free_twice() {
  void* volatile blocks[8];
  for (void* volatile& block : blocks) block = std::malloc(100'000);
  std::free(blocks[6]);
  std::free(blocks[6]);  // NOLINT(clang-analyzer-unix.Malloc): the mistake.
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): JNI sets the names.
extern "C" {

JNIEXPORT void Java_Crashes_crash(JNIEnv* env, jclass /*cls*/, jstring name) {
  const std::string_view how = env->GetStringUTFChars(name, nullptr);
  if (how == "write") write_wildly();
  if (how == "libc") sink = std::strlen(wild);
  if (how == "divide") sink = sink / zero;
  if (how == "trap") __builtin_trap();
  if (how == "abort") std::abort();
  if (how == "bus") std::raise(SIGBUS);
  if (how == "recurse") sink = recurse(0);
  if (how == "smash") smash_stack(64);
  if (how == "smash-java") smash_stack(1024);
  if (how == "free-twice") free_twice();
  if (how == "jump") reinterpret_cast<void (*)()>(wild)();
  if (how == "bad-argument") sink = env->GetArrayLength(reinterpret_cast<jarray>(wild));
  if (how == "unattached") std::thread(write_wildly).join();
  if (how == "give-up") env->FatalError("on purpose");
  sink = 0;
}

JNIEXPORT void Java_Crashes_callBack(JNIEnv* env, jclass cls) {
  env->CallStaticVoidMethod(cls, env->GetStaticMethodID(cls, "calledBack", "()V"));
  sink = 0;
}
}
// NOLINTEND(readability-identifier-naming)
