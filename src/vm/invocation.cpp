// The functions by which a launcher or an embedding program creates and finds the VM.
#include <dlfcn.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "jni/entry.h"
#include "jni/java_vm.h"
#include "support/host.h"
#include "vm/boot.h"
#include "vm/shutdown.h"

namespace cortado {
namespace {

// What the launcher passes with version 1.1, as far as the one member that it reads.
struct Version1InitArguments {
  jint version;
  char** properties;
  jint check_source;
  jint native_stack_size;
  jint java_stack_size;
};
static_assert(offsetof(Version1InitArguments, java_stack_size) == 24);

constinit std::atomic<bool> is_creation_started{false};

bool has_init_arguments(jint version) {
  return version != JNI_VERSION_1_1 && is_supported_jni_version(version);
}

// This library is <home>/lib/server/libjvm.so. Links stay unresolved, so that child JVMs are Cortado too.
std::string find_java_home(const Options& options) {
  if (const std::string* given = options.find_property("java.home")) return *given;
  Dl_info library{};
  CHECK(dladdr(&is_creation_started, &library) != 0);
  std::string_view path = library.dli_fname;
  for (int level = 0; level < 3; ++level) path = path.substr(0, path.rfind('/'));
  return std::string(path);
}

void take_hooks(const JavaVMInitArgs& arguments) {
  for (const JavaVMOption& option : std::span(arguments.options, arguments.nOptions)) {
    const auto take = [&]<typename Hook>(std::string_view name, Hook& hook) {
      if (option.optionString == name) hook = reinterpret_cast<Hook>(option.extraInfo);
    };
    take("vfprintf", host_hooks.vfprintf);
    take("exit", host_hooks.exit);
    take("abort", host_hooks.abort);
  }
}

std::optional<Options> options_in(const JavaVMInitArgs& arguments) {
  std::vector<std::string_view> words;
  for (const JavaVMOption& option : std::span(arguments.options, arguments.nOptions)) {
    words.emplace_back(option.optionString);
  }
  return process_options(words, arguments.ignoreUnrecognized != JNI_FALSE);
}

}  // namespace

JVM_EXPORT jint JNI_GetDefaultJavaVMInitArgs(void* arguments) {
  const jint version = *static_cast<jint*>(arguments);
  if (version == JNI_VERSION_1_1) {
    auto& old_arguments = *static_cast<Version1InitArguments*>(arguments);
    old_arguments.version = JNI_VERSION_1_2;
    old_arguments.java_stack_size = static_cast<jint>(flags().ThreadStackSize * KiB);
  }
  return has_init_arguments(version) ? JNI_OK : JNI_EVERSION;
}

JVM_EXPORT jint JNI_CreateJavaVM(JavaVM** vm, void** env, void* untyped_arguments) {
  const auto& arguments = *static_cast<const JavaVMInitArgs*>(untyped_arguments);
  if (!has_init_arguments(arguments.version)) return JNI_EVERSION;
  if (is_creation_started.exchange(true)) return JNI_EEXIST;

  take_hooks(arguments);
  std::optional<Options> options = options_in(arguments);
  if (!options) return JNI_EINVAL;
  if (options->help_requested) {
    fmt::print("{}", options_help());
    std::exit(EXIT_SUCCESS);  // NOLINT(concurrency-mt-unsafe): the VM has started no thread.
  }

  std::string java_home = find_java_home(*options);
  Thread* thread = boot({std::move(java_home), std::move(*options)});
  if (thread == nullptr) return JNI_ERR;
  open_java_vm(destroy_java_vm);
  *vm = &java_vm();
  *env = hand_over_to_native_code(*thread);
  return JNI_OK;
}

JVM_EXPORT jint JNI_GetCreatedJavaVMs(JavaVM** vms, jsize capacity, jsize* count) {
  const bool exists = is_java_vm_open();
  if (count != nullptr) *count = exists ? 1 : 0;
  if (exists && capacity > 0) *vms = &java_vm();
  return JNI_OK;
}

}  // namespace cortado
