#include "jni/native_names.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

TEST(NativeNames, JoinsPackageClassAndMethod) {
  EXPECT_EQ(short_jni_name("java/lang/Object", "getClass"), "Java_java_lang_Object_getClass");
}

TEST(NativeNames, EscapesWhatCCannotSpell) {
  EXPECT_EQ(short_jni_name("p/A$B", "a_\xc3\xa9"), "Java_p_A_00024B_a_1_000e9");
}

TEST(NativeNames, LongNameHasTheParametersButNotTheResult) {
  EXPECT_EQ(long_jni_name("C", "f", "(I[Ljava/lang/String;)D"), "Java_C_f__I_3Ljava_lang_String_2");
  EXPECT_EQ(long_jni_name("C", "f", "()V"), "Java_C_f__");
}

}  // namespace
}  // namespace cortado
