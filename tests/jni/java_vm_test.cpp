#include <thread>

#include "tests/vm_fixture.h"

namespace cortado {
namespace {

class Invocation : public JniTest {
 protected:
  Invocation() { env->GetJavaVM(&vm); }

  JavaVM* vm = nullptr;
};

TEST_F(Invocation, FillsEverySlotOfTheFunctionTable) {
  constexpr size_t kReservedSlots = 4;
  const auto* slots = reinterpret_cast<void* const*>(env->functions);
  for (size_t i = kReservedSlots; i < sizeof(JNINativeInterface_) / sizeof(void*); ++i) {
    EXPECT_NE(slots[i], nullptr) << "slot " << i;
  }
}

TEST_F(Invocation, AllowsOnlyOneVm) {
  JavaVM* found = nullptr;
  jsize count = 0;
  EXPECT_EQ(JNI_GetCreatedJavaVMs(&found, 1, &count), JNI_OK);
  EXPECT_EQ(count, 1);
  EXPECT_EQ(found, vm);
  JavaVMInitArgs arguments{JNI_VERSION_10, 0, nullptr, JNI_FALSE};
  void* second = nullptr;
  EXPECT_EQ(JNI_CreateJavaVM(&found, &second, &arguments), JNI_EEXIST);
}

TEST_F(Invocation, RefusesAnUnknownVersion) {
  void* found = nullptr;
  EXPECT_EQ(vm->GetEnv(&found, JNI_VERSION_1_8), JNI_OK);
  EXPECT_EQ(found, env);
  EXPECT_EQ(vm->GetEnv(&found, 0x7fff0000), JNI_EVERSION);
}

TEST_F(Invocation, GivesAnAttachedThreadAJavaThreadUntilItDetaches) {
  jobject java_thread = nullptr;
  std::thread([&] {
    void* attached = nullptr;
    EXPECT_EQ(vm->GetEnv(&attached, JNI_VERSION_10), JNI_EDETACHED);
    char name[] = "visitor";
    JavaVMAttachArgs arguments{JNI_VERSION_10, name, nullptr};
    ASSERT_EQ(vm->AttachCurrentThreadAsDaemon(&attached, &arguments), JNI_OK);
    auto* own = static_cast<JNIEnv*>(attached);
    jclass cls = own->FindClass("java/lang/Thread");
    java_thread = own->NewGlobalRef(own->CallStaticObjectMethod(
        cls, own->GetStaticMethodID(cls, "currentThread", "()Ljava/lang/Thread;")));
    EXPECT_EQ(vm->DetachCurrentThread(), JNI_OK);
    EXPECT_EQ(vm->GetEnv(&attached, JNI_VERSION_10), JNI_EDETACHED);
  }).join();

  jclass cls = env->FindClass("java/lang/Thread");
  EXPECT_EQ(
      text_of(env->CallObjectMethod(java_thread, env->GetMethodID(cls, "getName", "()Ljava/lang/String;"))),
      "visitor");
  EXPECT_TRUE(env->CallBooleanMethod(java_thread, env->GetMethodID(cls, "isDaemon", "()Z")));
  EXPECT_FALSE(env->CallBooleanMethod(java_thread, env->GetMethodID(cls, "isAlive", "()Z")));
  env->DeleteGlobalRef(java_thread);
}

}  // namespace
}  // namespace cortado
