// Fixtures for suites that cortado_vm_tests() declares. The VM boots once, in the test's own process,
// and takes further options from JAVA_TOOL_OPTIONS.
#pragma once

#include <gtest/gtest.h>
#include <jni.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include "jni/references.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"

namespace cortado {

// Of the main thread, which is safe between tests.
inline JNIEnv* booted_env() {
  static JNIEnv* const env = [] {
    char home[] = "-Djava.home=" CORTADO_HOME;
    char class_path[] = "-Djava.class.path=" CORTADO_TEST_CLASSES;
    char exports[] = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED";
    JavaVMOption options[] = {{home, nullptr}, {class_path, nullptr}, {exports, nullptr}};
    JavaVMInitArgs arguments{JNI_VERSION_10, std::size(options), options, JNI_FALSE};
    JavaVM* vm = nullptr;
    void* created = nullptr;
    if (JNI_CreateJavaVM(&vm, &created, &arguments) != JNI_OK) std::_Exit(EXIT_FAILURE);
    return static_cast<JNIEnv*>(created);
  }();
  return env;
}

// Clears the pending exception and returns its toString(), or nothing if there is none.
inline std::string take_exception_text(Thread& thread) {
  static constinit KnownMethod to_string{known::object, "toString", "()Ljava/lang/String;"};
  if (!thread.has_exception()) return "";
  HandleScope scope(thread);
  const Result<Value> text = to_string.call(thread, {scope.root(thread.take_exception())});
  return text.ok() ? to_modified_utf8(text.value().as_ref<String>()) : take_exception_text(thread);
}

// For tests of the VM's own interfaces: `thread` is running, and has a scope for handles.
class VmTest : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(take_exception(), "") << "The test left an exception pending."; }

  std::string take_exception() { return take_exception_text(thread); }

  // The value of an operation that the test cannot go on without.
  template <typename T>
  T must(Result<T> result) {
    if (!result.ok()) fatal("a test's set-up threw {}", take_exception());
    return std::move(result).value();
  }

  // An initialised class of the library or of this suite, by its internal name.
  Class& initialized_class(std::string_view name) {
    static constinit KnownField<Object> system_class_loader{known::class_loader, "scl"};
    LoaderData& loader = loader_data_of(system_class_loader.get(system_class_loader.statics()));
    Class& cls = *must(load_class(thread, loader, Symbol::intern(name)));
    must(initialize(thread, cls));
    return cls;
  }

  Thread& thread = thread_of(booted_env());

 private:
  RunningScope running_{thread};
  HandleScope scope_{thread};
};

// For tests that act as native code does: through `env`, with a frame for local references.
class JniTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(env->PushLocalFrame(16), JNI_OK); }
  void TearDown() override {
    EXPECT_EQ(take_exception(), "") << "The test left an exception pending.";
    env->PopLocalFrame(nullptr);
  }

  std::string take_exception() {
    const RunningScope running(thread_of(env));
    return take_exception_text(thread_of(env));
  }

  std::string text_of(jobject string) {
    const RunningScope running(thread_of(env));
    return string != nullptr ? to_modified_utf8(handle_of<String>(string).get()) : "null";
  }

  JNIEnv* env = booted_env();
};

}  // namespace cortado
