#include "tests/jni/subject_test.h"

namespace cortado {
namespace {

using Calls = SubjectTest;

constexpr const char* kJoin = "(ZBCSIJFDLjava/lang/Object;)Ljava/lang/String;";
constexpr const char* kJoined = "true -1 65535 -2 3 1099511627776 0.5 -0.25 text";

TEST_F(Calls, PassEveryTypeThroughVariadicArguments) {
  EXPECT_EQ(text_of(env->CallStaticObjectMethod(subject, static_method("join", kJoin), JNI_TRUE, jbyte{-1},
                                                jchar{0xffff}, jshort{-2}, 3, jlong{1} << 40, 0.5F, -0.25,
                                                env->NewStringUTF("text"))),
            kJoined);
}

TEST_F(Calls, ReadOnlyTheNamedMemberOfEachJvalue) {
  jvalue arguments[9];
  for (jvalue& argument : arguments) argument.j = 0x5555555555555555;
  arguments[0].z = 2;
  arguments[1].b = -1;
  arguments[2].c = 0xffff;
  arguments[3].s = -2;
  arguments[4].i = 3;
  arguments[5].j = jlong{1} << 40;
  arguments[6].f = 0.5F;
  arguments[7].d = -0.25;
  arguments[8].l = env->NewStringUTF("text");
  EXPECT_EQ(text_of(env->CallStaticObjectMethodA(subject, static_method("join", kJoin), arguments)), kJoined);
}

TEST_F(Calls, ReturnPrimitivesFromTheVariadicSlots) {
  EXPECT_EQ(env->functions->CallStaticByteMethod(env, subject, static_method("negate", "(B)B"), 5), -5);
  EXPECT_EQ(env->functions->CallStaticFloatMethod(env, subject, static_method("halve", "(F)F"), 3.0F), 1.5F);
}

TEST_F(Calls, DispatchOnTheReceiverUnlessNonvirtual) {
  jobject child = construct("Subject$Child");
  jmethodID name = method("name", "()Ljava/lang/String;");
  EXPECT_EQ(text_of(env->CallObjectMethod(child, name)), "child");
  EXPECT_EQ(text_of(env->CallNonvirtualObjectMethod(child, subject, name)), "subject");
}

TEST_F(Calls, FindDefaultMethodsThroughClassAndInterface) {
  jobject child = construct("Subject$Child");
  for (const char* holder : {"Subject$Child", "Subject$Greeter"}) {
    jmethodID greet = env->GetMethodID(env->FindClass(holder), "greet", "()Ljava/lang/String;");
    EXPECT_EQ(text_of(env->CallObjectMethod(child, greet)), "default");
  }
}

TEST_F(Calls, RunConstructors) {
  jobject object = env->NewObject(subject, method("<init>", "(I)V"), 42);
  EXPECT_EQ(env->GetIntField(object, env->GetFieldID(subject, "number", "I")), 42);
}

TEST_F(Calls, LeaveAThrownExceptionPending) {
  env->CallVoidMethod(construct("Subject"), method("fail", "()V"));
  EXPECT_TRUE(env->ExceptionCheck());
  EXPECT_EQ(take_exception(), "java.lang.IllegalStateException: asked to");
}

TEST_F(Calls, RejectANullReceiver) {
  env->CallVoidMethod(nullptr, method("fail", "()V"));
  EXPECT_EQ(take_exception_class(), "java.lang.NullPointerException");
}

TEST_F(Calls, TellStaticMethodsFromOthersAndInheritNoConstructor) {
  EXPECT_EQ(static_method("fail", "()V"), nullptr);
  EXPECT_EQ(take_exception_class(), "java.lang.NoSuchMethodError");
  EXPECT_EQ(method("halve", "(F)F"), nullptr);
  EXPECT_EQ(take_exception_class(), "java.lang.NoSuchMethodError");
  EXPECT_EQ(env->GetMethodID(env->FindClass("Subject$Child"), "<init>", "(I)V"), nullptr);
  EXPECT_EQ(take_exception_class(), "java.lang.NoSuchMethodError");
}

}  // namespace
}  // namespace cortado
