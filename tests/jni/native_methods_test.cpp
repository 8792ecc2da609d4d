#include "tests/jni/subject_test.h"

namespace cortado {
namespace {

class NativeMethods : public SubjectTest {
 protected:
  jint bind(const char* name, const char* descriptor, auto function) {
    const JNINativeMethod entry{const_cast<char*>(name), const_cast<char*>(descriptor),
                                reinterpret_cast<void*>(+function)};
    return env->RegisterNatives(subject, &entry, 1);
  }
  jint call_int(const char* name) { return env->CallStaticIntMethod(subject, static_method(name, "()I")); }
  std::string call_text(const char* name) {
    return text_of(env->CallStaticObjectMethod(subject, static_method(name, "()Ljava/lang/String;")));
  }
};

TEST_F(NativeMethods, ReceiveArgumentsBeyondTheRegisters) {
  bind("spill", "(BIIIJLjava/lang/Object;SFDDDDDDDDLjava/lang/Object;)Ljava/lang/String;",
       [](JNIEnv* env, jclass, jbyte b, jint i1, jint i2, jint i3, jlong j, jstring text, jshort s, jfloat f,
          jdouble d1, jdouble, jdouble, jdouble, jdouble, jdouble, jdouble d7, jdouble d8, jobject none) {
         return env->NewStringUTF(fmt::format("{} {} {} {} {} {} {} {} {} {} {} {}", int{b}, i1, i2, i3, j,
                                              env->GetStringLength(text), s, f, d1, d7, d8, none == nullptr)
                                      .c_str());
       });
  EXPECT_EQ(call_text("callSpill"), "-1 2 3 4 1099511627776 4 -7 0.5 1 7 8.5 true");
}

TEST_F(NativeMethods, HaveSmallResultsNormalised) {
  const auto dirty = [](JNIEnv*, jclass) { return jlong{0x123456789abcfffe}; };
  bind("dirtyBoolean", "()Z", dirty);
  bind("dirtyByte", "()B", dirty);
  bind("dirtyChar", "()C", dirty);
  bind("dirtyShort", "()S", dirty);
  EXPECT_EQ(call_text("smallResults"), "true -2 65534 -2");
}

TEST_F(NativeMethods, MayLeaveAFramePushedAndTheirReceiverMayMove) {
  bind("self", "()Ljava/lang/Object;", [](JNIEnv* env, jobject self) {
    env->PushLocalFrame(4);
    jclass system = env->FindClass("java/lang/System");
    env->CallStaticVoidMethod(system, env->GetStaticMethodID(system, "gc", "()V"));
    return env->NewLocalRef(self);
  });
  jobject object = construct("Subject");
  const void* frame = thread_of(env).jni_state;
  EXPECT_TRUE(
      env->IsSameObject(env->CallObjectMethod(object, method("self", "()Ljava/lang/Object;")), object));
  EXPECT_EQ(thread_of(env).jni_state, frame);
}

TEST_F(NativeMethods, FollowLaterRegistrations) {
  bind("answer", "()I", [](JNIEnv*, jclass) { return 1; });
  EXPECT_EQ(call_int("answer"), 1);
  bind("answer", "()I", [](JNIEnv*, jclass) { return 2; });
  EXPECT_EQ(call_int("answer"), 2);
  env->UnregisterNatives(subject);
  call_int("answer");
  EXPECT_EQ(take_exception(), "java.lang.UnsatisfiedLinkError: 'int Subject.answer()'");
}

TEST_F(NativeMethods, NeedAFunction) {
  call_int("unbound");
  EXPECT_EQ(take_exception(), "java.lang.UnsatisfiedLinkError: 'int Subject.unbound()'");
}

TEST_F(NativeMethods, MustExistAndBeNativeToBeRegistered) {
  EXPECT_EQ(bind("absent", "()V", [] {}), JNI_ERR);
  EXPECT_EQ(take_exception_class(), "java.lang.NoSuchMethodError");
  EXPECT_EQ(bind("fail", "()V", [] {}), JNI_ERR);
  EXPECT_EQ(take_exception_class(), "java.lang.NoSuchMethodError");
}

TEST_F(NativeMethods, OverflowTheStackWithAnError) {
  bind("recurse", "()I", [](JNIEnv* env, jclass cls) {
    return env->CallStaticIntMethod(cls, env->GetStaticMethodID(cls, "recurse", "()I"));
  });
  call_int("recurse");
  EXPECT_EQ(take_exception_class(), "java.lang.StackOverflowError");
}

}  // namespace
}  // namespace cortado
