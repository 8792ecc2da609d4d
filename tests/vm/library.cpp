// The native halves of UsesLibrary.java, Areas.java and Limits.java.
#include <jni.h>

namespace {

bool saw_own_class = false;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): JNI sets the names.
extern "C" {

JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  void* env = nullptr;
  vm->GetEnv(&env, JNI_VERSION_10);
  saw_own_class = static_cast<JNIEnv*>(env)->FindClass("UsesLibrary") != nullptr;
  return JNI_VERSION_10;
}

JNIEXPORT jboolean Java_UsesLibrary_saw_1own_1class(JNIEnv* /*env*/, jclass /*cls*/) {
  return saw_own_class ? JNI_TRUE : JNI_FALSE;
}

JNIEXPORT jint Java_Areas_useStack(JNIEnv* /*env*/, jclass /*cls*/) {
  volatile char pages[16][4096];
  jint written = 0;
  for (auto& page : pages) page[0] = 1;
  for (auto& page : pages) written += page[0];
  return written;
}

// A negative count is taken without asking for room.
JNIEXPORT jint Java_Limits_holdLocalReferences(JNIEnv* env, jclass cls, jint count) {
  if (count >= 0 && env->EnsureLocalCapacity(count) != JNI_OK) return 0;
  jint held = 0;
  while (held < (count >= 0 ? count : -count) && env->NewLocalRef(cls) != nullptr) ++held;
  return held;
}

JNIEXPORT jint Java_UsesLibrary_size__J(JNIEnv* /*env*/, jclass /*cls*/, jlong value) { return sizeof value; }

JNIEXPORT jint Java_UsesLibrary_size___3I(JNIEnv* env, jclass /*cls*/, jintArray values) {
  return env->GetArrayLength(values);
}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
