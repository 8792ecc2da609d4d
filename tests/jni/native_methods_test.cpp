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

TEST_F(NativeMethods, ReceiveIntegersAndFloatsInAnyOrder) {
  static std::string received;
  const char* descriptor = "(BFLjava/lang/Object;DJS)D";
  bind("fillRegisters", descriptor,
       [](JNIEnv*, jclass, jbyte b, jfloat f, jobject o, jdouble d, jlong j, jshort s) {
         received = fmt::format("{} {} {} {} {} {}", int{b}, f, o == nullptr, d, j, s);
         return 2.5;
       });
  EXPECT_EQ(env->CallStaticDoubleMethod(subject, static_method("fillRegisters", descriptor), -1, 0.5, nullptr,
                                        1.5, jlong{1} << 40, -7),
            2.5);
  EXPECT_EQ(received, "-1 0.5 true 1.5 1099511627776 -7");
}

TEST_F(NativeMethods, ReceiveAFewIntegersOnTheStack) {
  static std::string received;
  const char* descriptor = "(IIIDIBLjava/lang/Object;JC)F";
  bind("fillStack", descriptor,
       [](JNIEnv* env, jclass, jint i1, jint, jint, jdouble d, jint i4, jbyte b, jstring text, jlong j,
          jchar c) {
         received = fmt::format("{} {} {} {} {} {} {}", i1, d, i4, int{b}, env->GetStringLength(text), j, c);
         return 0.25F;
       });
  EXPECT_EQ(env->CallStaticFloatMethod(subject, static_method("fillStack", descriptor), 1, 2, 3, 1.5, -4, -5,
                                       env->NewStringUTF("milk"), jlong{-6}, 65535),
            0.25F);
  EXPECT_EQ(received, "1 1.5 -4 -5 4 -6 65535");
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
