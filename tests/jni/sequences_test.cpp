#include <array>

#include "tests/jni/subject_test.h"

namespace cortado {
namespace {

using Arrays = SubjectTest;
using Strings = SubjectTest;
using DirectBuffers = SubjectTest;

TEST_F(Arrays, CopyRegionsBothWays) {
  jlongArray array = env->NewLongArray(4);
  const jlong values[] = {INT64_MIN, 7};
  env->SetLongArrayRegion(array, 1, 2, values);
  std::array<jlong, 4> all{1, 1, 1, 1};
  env->GetLongArrayRegion(array, 0, env->GetArrayLength(array), all.data());
  EXPECT_EQ(all, (std::array<jlong, 4>{0, INT64_MIN, 7, 0}));
}

TEST_F(Arrays, RejectRegionsOutsideThem) {
  jbyteArray array = env->NewByteArray(4);
  jbyte buffer[4];
  for (const auto& [start, length] : {std::pair{-1, 1}, {0, -1}, {3, 2}, {5, 0}, {INT32_MAX, INT32_MAX}}) {
    env->GetByteArrayRegion(array, start, length, buffer);
    EXPECT_EQ(take_exception_class(), "java.lang.ArrayIndexOutOfBoundsException") << start << " " << length;
  }
  EXPECT_EQ(env->NewByteArray(-1), nullptr);
  EXPECT_EQ(take_exception_class(), "java.lang.NegativeArraySizeException");
}

TEST_F(Arrays, TakeBackElementsUnlessAborted) {
  jintArray array = env->NewIntArray(1);
  jint* elements = env->GetIntArrayElements(array, nullptr);
  elements[0] = 1;
  env->ReleaseIntArrayElements(array, elements, JNI_COMMIT);
  elements[0] = 2;
  env->ReleaseIntArrayElements(array, elements, JNI_ABORT);
  jint stored = 0;
  env->GetIntArrayRegion(array, 0, 1, &stored);
  EXPECT_EQ(stored, 1);
}

TEST_F(Arrays, ShowTheirOwnMemoryInACriticalSection) {
  jshortArray array = env->NewShortArray(2);
  jboolean is_copy = JNI_TRUE;
  auto* elements = static_cast<jshort*>(env->GetPrimitiveArrayCritical(array, &is_copy));
  elements[1] = -9;
  env->ReleasePrimitiveArrayCritical(array, elements, JNI_ABORT);
  jshort stored = 0;
  env->GetShortArrayRegion(array, 1, 1, &stored);
  EXPECT_EQ(stored, -9);
  EXPECT_FALSE(is_copy);
}

TEST_F(Arrays, CheckTheIndexAndTypeOfObjects) {
  jobjectArray array = env->NewObjectArray(2, env->FindClass("java/lang/String"), env->NewStringUTF("fill"));
  env->SetObjectArrayElement(array, 0, nullptr);
  env->SetObjectArrayElement(array, 1, subject);
  EXPECT_EQ(take_exception_class(), "java.lang.ArrayStoreException");
  EXPECT_EQ(env->GetObjectArrayElement(array, 0), nullptr);
  EXPECT_EQ(text_of(env->GetObjectArrayElement(array, 1)), "fill");
  env->GetObjectArrayElement(array, 2);
  EXPECT_EQ(take_exception(), "java.lang.ArrayIndexOutOfBoundsException: Index 2 out of bounds for length 2");
}

TEST_F(Strings, UseModifiedUtf8) {
  const jchar chars[] = {'a', 0, 0xe9, 0xd83d, 0xde00};
  jstring string = env->NewString(chars, 5);
  const char* text = env->GetStringUTFChars(string, nullptr);
  EXPECT_STREQ(text, "a\xc0\x80\xc3\xa9\xed\xa0\xbd\xed\xb8\x80");
  EXPECT_EQ(env->GetStringUTFLength(string), 11);
  EXPECT_EQ(env->GetStringLength(env->NewStringUTF(text)), 5);
  env->ReleaseStringUTFChars(string, text);
}

TEST_F(Strings, WidenLatin1WithoutASign) {
  jstring string = env->NewStringUTF("a\xc3\xa9");
  const jchar* chars = env->GetStringCritical(string, nullptr);
  EXPECT_EQ(chars[1], 0xe9);
  env->ReleaseStringCritical(string, chars);
}

TEST_F(Strings, CountRegionsInChars) {
  jstring string = env->NewStringUTF("\xe2\x82\xac\xe2\x82\xadxy");
  char text[] = "#######";
  env->GetStringUTFRegion(string, 1, 2, text);
  EXPECT_STREQ(text, "\xe2\x82\xadx");
  jchar chars[2];
  env->GetStringRegion(string, 3, 2, chars);
  EXPECT_EQ(take_exception_class(), "java.lang.StringIndexOutOfBoundsException");
}

TEST_F(DirectBuffers, RememberTheirMemory) {
  char memory[24];
  jobject buffer = env->NewDirectByteBuffer(memory, sizeof memory);
  EXPECT_EQ(env->GetDirectBufferAddress(buffer), memory);
  EXPECT_EQ(env->GetDirectBufferCapacity(buffer), 24);
  EXPECT_EQ(env->GetDirectBufferAddress(subject), nullptr);
  EXPECT_EQ(env->GetDirectBufferCapacity(subject), -1);
  EXPECT_EQ(env->NewDirectByteBuffer(memory, jlong{1} << 31), nullptr);
  EXPECT_EQ(take_exception_class(), "java.lang.IllegalArgumentException");
}

}  // namespace
}  // namespace cortado
