// A fixture with Subject.java at hand.
#pragma once

#include "tests/vm_fixture.h"

namespace cortado {

class SubjectTest : public JniTest {
 protected:
  void SetUp() override {
    JniTest::SetUp();
    subject = env->FindClass("Subject");
    ASSERT_NE(subject, nullptr);
  }

  jobject construct(const char* class_name) {
    jclass cls = env->FindClass(class_name);
    return env->NewObject(cls, env->GetMethodID(cls, "<init>", "()V"));
  }
  jmethodID method(const char* name, const char* descriptor) {
    return env->GetMethodID(subject, name, descriptor);
  }
  jmethodID static_method(const char* name, const char* descriptor) {
    return env->GetStaticMethodID(subject, name, descriptor);
  }

  void collect_garbage() {
    jclass system = env->FindClass("java/lang/System");
    env->CallStaticVoidMethod(system, env->GetStaticMethodID(system, "gc", "()V"));
  }

  // The class name that starts the pending exception's text.
  std::string take_exception_class() {
    const std::string text = take_exception();
    return text.substr(0, text.find(':'));
  }

  jclass subject = nullptr;
};

}  // namespace cortado
