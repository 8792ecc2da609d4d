// The native methods of JniRows.
#include <jni.h>

#include <array>

extern "C" {

JNIEXPORT jint Java_JniRows_one(JNIEnv* /*env*/, jclass /*cls*/) { return 1; }

JNIEXPORT jlong Java_JniRows_mixed(JNIEnv* /*env*/, jclass /*cls*/, jint a, jlong b, jdouble c, jobject d) {
  return a + b + static_cast<jlong>(c) + (d != nullptr ? 1 : 0);
}

JNIEXPORT jint Java_JniRows_eight(JNIEnv* /*env*/, jclass /*cls*/, jint a, jint b, jint c, jint d, jint e,
                                  jint f, jint g, jint h) {
  return a ^ b ^ c ^ d ^ e ^ f ^ g ^ h;
}

JNIEXPORT jint Java_JniRows_lastInPlace(JNIEnv* env, jclass /*cls*/, jintArray array) {
  const jsize length = env->GetArrayLength(array);
  auto* elements = static_cast<jint*>(env->GetPrimitiveArrayCritical(array, nullptr));
  const jint last = elements[length - 1];
  env->ReleasePrimitiveArrayCritical(array, elements, JNI_ABORT);
  return last;
}

JNIEXPORT jint Java_JniRows_lastOfCopy(JNIEnv* env, jclass /*cls*/, jintArray array, jint length) {
  static std::array<jint, 4096> copy;
  env->GetIntArrayRegion(array, 0, length, copy.data());
  return copy[length - 1];
}

JNIEXPORT jstring Java_JniRows_echo(JNIEnv* env, jclass /*cls*/, jstring text) {
  const char* bytes = env->GetStringUTFChars(text, nullptr);
  jstring copy = env->NewStringUTF(bytes);
  env->ReleaseStringUTFChars(text, bytes);
  return copy;
}

JNIEXPORT jlong Java_JniRows_readField(JNIEnv* env, jobject self, jint times) {
  jfieldID field = env->GetFieldID(env->GetObjectClass(self), "step", "I");
  jlong sum = 0;
  for (jint i = 0; i < times; ++i) sum += env->GetIntField(self, field);
  return sum;
}

JNIEXPORT jlong Java_JniRows_callStatic(JNIEnv* env, jclass cls, jint times) {
  jmethodID method = env->GetStaticMethodID(cls, "twice", "(I)I");
  jlong sum = 0;
  for (jint i = 0; i < times; ++i) sum += env->CallStaticIntMethod(cls, method, i);
  return sum;
}

JNIEXPORT jlong Java_JniRows_callVirtual(JNIEnv* env, jobject self, jint times) {
  jmethodID method = env->GetMethodID(env->GetObjectClass(self), "next", "(ILjava/lang/Object;)I");
  jlong sum = 0;
  for (jint i = 0; i < times; ++i) sum += env->CallIntMethod(self, method, i, self);
  return sum;
}

}  // extern "C"
