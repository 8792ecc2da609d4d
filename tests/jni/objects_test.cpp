#include <fstream>
#include <iterator>
#include <vector>

#include "tests/jni/subject_test.h"

namespace cortado {
namespace {

using Classes = SubjectTest;
using Fields = SubjectTest;
using Exceptions = SubjectTest;
using Monitors = SubjectTest;

TEST_F(Classes, AreFoundByInternalNameOnly) {
  EXPECT_NE(env->FindClass("[[Ljava/lang/String;"), nullptr);
  for (const char* name : {"java.lang.String", "NoSuchClass", "", "[X"}) {
    EXPECT_EQ(env->FindClass(name), nullptr) << name;
    EXPECT_EQ(take_exception_class(), "java.lang.NoClassDefFoundError") << name;
  }
}

TEST_F(Classes, AreInitialisedWhenFound) {
  EXPECT_EQ(env->FindClass("Subject$Faulty"), nullptr);
  EXPECT_EQ(take_exception_class(), "java.lang.ExceptionInInitializerError");
}

TEST_F(Classes, KnowTheirSupertypes) {
  jclass child = env->FindClass("Subject$Child");
  jclass greeter = env->FindClass("Subject$Greeter");
  EXPECT_TRUE(env->IsSameObject(env->GetSuperclass(child), subject));
  EXPECT_EQ(env->GetSuperclass(greeter), nullptr);
  EXPECT_TRUE(env->IsAssignableFrom(child, greeter));
  EXPECT_FALSE(env->IsAssignableFrom(subject, child));
  EXPECT_FALSE(env->IsInstanceOf(construct("Subject"), child));
  EXPECT_TRUE(env->IsInstanceOf(nullptr, child));
}

TEST_F(Classes, AreDefinedInTheGivenLoader) {
  std::ifstream file(CORTADO_TEST_CLASSES "/Subject$Shape.class", std::ios::binary);
  const std::vector<jbyte> bytes(std::istreambuf_iterator<char>(file), {});
  const auto size = static_cast<jsize>(bytes.size());
  jobject loader = construct("java/security/SecureClassLoader");

  EXPECT_EQ(env->DefineClass(nullptr, loader, bytes.data(), size / 2), nullptr);
  EXPECT_EQ(take_exception_class(), "java.lang.ClassFormatError");
  jclass defined = env->DefineClass("Subject$Shape", loader, bytes.data(), size);
  ASSERT_NE(defined, nullptr);
  EXPECT_FALSE(env->IsSameObject(defined, env->FindClass("Subject$Shape")));
}

TEST_F(Classes, HaveInstancesOnlyIfConcrete) {
  EXPECT_TRUE(env->IsSameObject(env->GetObjectClass(env->AllocObject(subject)), subject));
  EXPECT_EQ(env->AllocObject(env->FindClass("Subject$Shape")), nullptr);
  EXPECT_EQ(take_exception(), "java.lang.InstantiationException: Subject$Shape");
}

TEST_F(Classes, ReflectTheirMembersBothWays) {
  jmethodID name = method("name", "()Ljava/lang/String;");
  jfieldID number = env->GetFieldID(subject, "number", "I");
  EXPECT_EQ(env->FromReflectedMethod(env->ToReflectedMethod(subject, name, JNI_FALSE)), name);
  EXPECT_EQ(env->FromReflectedField(env->ToReflectedField(subject, number, JNI_FALSE)), number);
}

TEST_F(Fields, AreReadWithTheirOwnWidth) {
  jobject object = construct("Subject");
  EXPECT_EQ(env->GetByteField(object, env->GetFieldID(subject, "smallest", "B")), -3);
  EXPECT_EQ(env->GetCharField(object, env->GetFieldID(subject, "letter", "C")), 0xffff);
  EXPECT_EQ(env->GetShortField(object, env->GetFieldID(subject, "small", "S")), -300);
  EXPECT_EQ(env->GetFloatField(object, env->GetFieldID(subject, "single", "F")), 1.5F);
  EXPECT_EQ(env->GetDoubleField(object, env->GetFieldID(subject, "precise", "D")), -2.25);
}

TEST_F(Fields, KeepWhatIsStoredAcrossACollection) {
  jobject object = construct("Subject");
  jfieldID wide = env->GetFieldID(subject, "wide", "J");
  jfieldID link = env->GetFieldID(subject, "link", "Ljava/lang/Object;");
  jstring text = env->NewStringUTF("kept");
  env->SetLongField(object, wide, INT64_MIN + 1);
  env->SetObjectField(object, link, text);
  env->DeleteLocalRef(text);
  collect_garbage();
  EXPECT_EQ(env->GetLongField(object, wide), INT64_MIN + 1);
  EXPECT_EQ(text_of(env->GetObjectField(object, link)), "kept");
}

TEST_F(Fields, AreSharedWithSubclassesIfStatic) {
  jclass child = env->FindClass("Subject$Child");
  EXPECT_EQ(env->GetStaticLongField(child, env->GetStaticFieldID(child, "sharedLong", "J")), jlong{1} << 40);
  jfieldID shared = env->GetStaticFieldID(child, "sharedObject", "Ljava/lang/Object;");
  env->SetStaticObjectField(child, shared, env->NewStringUTF("one"));
  EXPECT_EQ(text_of(env->GetStaticObjectField(subject, shared)), "one");
}

TEST_F(Fields, MustMatchInTypeAndKind) {
  EXPECT_EQ(env->GetFieldID(subject, "number", "J"), nullptr);
  EXPECT_EQ(take_exception_class(), "java.lang.NoSuchFieldError");
  EXPECT_EQ(env->GetStaticFieldID(subject, "number", "I"), nullptr);
  EXPECT_EQ(take_exception_class(), "java.lang.NoSuchFieldError");
}

TEST_F(Exceptions, CanBeTakenClearedAndThrownAgain) {
  EXPECT_EQ(env->ExceptionOccurred(), nullptr);
  EXPECT_EQ(env->ThrowNew(env->FindClass("java/io/IOException"), "disk"), JNI_OK);
  jthrowable thrown = env->ExceptionOccurred();
  env->ExceptionClear();
  EXPECT_FALSE(env->ExceptionCheck());
  EXPECT_EQ(env->Throw(thrown), JNI_OK);
  EXPECT_EQ(take_exception(), "java.io.IOException: disk");
}

TEST_F(Exceptions, ReplaceAPendingOneAndNeedNoMessage) {
  jclass first = env->FindClass("java/io/IOException");
  jclass second = env->FindClass("java/lang/Error");
  env->ThrowNew(first, "first");
  env->ThrowNew(second, nullptr);
  EXPECT_EQ(take_exception(), "java.lang.Error");
}

TEST_F(Exceptions, AreClearedByBeingDescribed) {
  env->ThrowNew(env->FindClass("java/io/IOException"), "disk");
  testing::internal::CaptureStderr();
  env->ExceptionDescribe();
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "Exception in thread \"main\" java.io.IOException: disk\n");
  EXPECT_FALSE(env->ExceptionCheck());
}

TEST_F(Monitors, MustBeHeldToBeLeft) {
  EXPECT_EQ(env->MonitorEnter(subject), JNI_OK);
  EXPECT_EQ(env->MonitorExit(subject), JNI_OK);
  EXPECT_EQ(env->MonitorExit(subject), JNI_ERR);
  EXPECT_EQ(take_exception_class(), "java.lang.IllegalMonitorStateException");
}

}  // namespace
}  // namespace cortado
