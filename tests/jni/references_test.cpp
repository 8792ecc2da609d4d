#include <random>
#include <vector>

#include "tests/jni/subject_test.h"

namespace cortado {
namespace {

using References = SubjectTest;

TEST_F(References, KnowTheirKind) {
  jobject global = env->NewGlobalRef(subject);
  jweak weak = env->NewWeakGlobalRef(subject);
  EXPECT_EQ(env->GetObjectRefType(subject), JNILocalRefType);
  EXPECT_EQ(env->GetObjectRefType(global), JNIGlobalRefType);
  EXPECT_EQ(env->GetObjectRefType(weak), JNIWeakGlobalRefType);
  EXPECT_EQ(env->GetObjectRefType(nullptr), JNIInvalidRefType);
  env->DeleteGlobalRef(global);
  env->DeleteWeakGlobalRef(weak);
}

TEST_F(References, KeepAnObjectAliveUnlessWeak) {
  jobject local = construct("Subject");
  jobject global = env->NewGlobalRef(local);
  jweak weak = env->NewWeakGlobalRef(local);
  env->DeleteLocalRef(local);
  collect_garbage();
  EXPECT_FALSE(env->IsSameObject(weak, nullptr));
  EXPECT_TRUE(env->IsSameObject(weak, global));
  env->DeleteGlobalRef(global);
  collect_garbage();
  EXPECT_TRUE(env->IsSameObject(weak, nullptr));
  EXPECT_EQ(env->NewLocalRef(weak), nullptr);
  env->DeleteWeakGlobalRef(weak);
}

TEST_F(References, EndWithTheirFrameExceptForItsResult) {
  const HeapRef* top = thread_of(env).handle_top;
  ASSERT_EQ(env->PushLocalFrame(2), JNI_OK);
  env->NewStringUTF("dropped");
  jobject result = env->PopLocalFrame(env->NewStringUTF("result"));
  EXPECT_EQ(text_of(result), "result");
  EXPECT_EQ(thread_of(env).handle_top, top + 1);
}

TEST_F(References, ReuseCellsInWhateverOrderTheyAreDeleted) {
  constexpr size_t kLive = 20;
  const HeapRef* top = thread_of(env).handle_top;
  std::mt19937 random(1);
  std::vector<std::pair<jobject, std::string>> live;
  for (int step = 0; step < 5000; ++step) {
    if (live.empty() || (live.size() < kLive && random() % 2 == 0)) {
      const std::string text = std::to_string(step);
      live.emplace_back(env->NewStringUTF(text.c_str()), text);
    } else {
      const auto victim = live.begin() + static_cast<ptrdiff_t>(random() % live.size());
      ASSERT_EQ(text_of(victim->first), victim->second);
      env->DeleteLocalRef(victim->first);
      live.erase(victim);
    }
    ASSERT_LE(thread_of(env).handle_top, top + kLive);
  }
}

TEST_F(References, HaveALimit) {
  EXPECT_EQ(env->EnsureLocalCapacity(1000), JNI_OK);
  EXPECT_EQ(env->EnsureLocalCapacity(INT32_MAX), JNI_ERR);
  EXPECT_EQ(take_exception_class(), "java.lang.OutOfMemoryError");
}

}  // namespace
}  // namespace cortado
