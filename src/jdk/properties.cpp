// What the library learns of the VM and its surroundings: properties, arguments and the machine.
#include <cstdlib>
#include <span>

#include "jdk/launch.h"
#include "jni/entry.h"
#include "jni/native_lookup.h"
#include "support/os.h"

namespace cortado {
namespace {

std::string join(std::span<const std::string> parts, char separator) {
  std::string joined;
  for (const std::string& part : parts) joined += joined.empty() ? part : separator + part;
  return joined;
}

std::string default_library_path() {
  const std::string system_path =
      "/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:/usr/lib/x86_64-linux-gnu:"
      "/usr/lib/jni:/usr/lib64:/lib64:/lib:/usr/lib";
  const char* user_path = secure_getenv("LD_LIBRARY_PATH");
  return user_path != nullptr ? user_path + (":" + system_path) : system_path;
}

const char* execution_mode() {
  if (!flags().UseCompiler) return "interpreted mode";
  return flags().CompileAtFirstCall ? "compiled mode" : "mixed mode";
}

// The library keeps the last value of each name, so the user's come after the defaults and before
// those that cannot be changed.
std::vector<std::string> property_names_and_values() {
  const auto& [java_home, options] = launch();
  std::vector<std::string> list;
  const auto add = [&](std::string_view name, std::string_view value) {
    list.emplace_back(name);
    list.emplace_back(value);
  };
  add("java.home", java_home);
  add("java.class.path", "");
  add("java.library.path", default_library_path());
  // The second folder is the installed JDK's own, which has any library that an update has added.
  add("sun.boot.library.path", java_home + "/lib:" + java_home + "/base/lib");
  add("java.vm.info", execution_mode());
  if (flags().UseCompiler) add("sun.management.compiler", "Cortado Template JIT");

  for (const auto& [name, value] : options.properties) add(name, value);

  add("java.vm.name", "Cortado 64-Bit VM (OpenJDK class library)");
  add("java.vm.version", CORTADO_VERSION);
  add("java.vm.vendor", "The Cortado project");
  add("java.vm.specification.name", "Java Virtual Machine Specification");
  add("java.vm.specification.vendor", "Oracle Corporation");
  add("java.vm.specification.version", "17");
  add("jdk.debug", kDebugBuild ? "fastdebug" : "release");
  if (!options.boot_class_path_append.empty()) {
    add("jdk.boot.class.path.append", join(options.boot_class_path_append, ':'));
  }
  return list;
}

// Text from the command line is in the locale's encoding, which libjava knows.
jstring new_platform_string(JNIEnv* env, const std::string& text) {
  using Decoder = jstring (*)(JNIEnv*, const char*);
  static const auto decode_text = reinterpret_cast<Decoder>(find_in_java_library("JNU_NewStringPlatform"));
  return decode_text(env, text.c_str());
}

jobjectArray new_platform_strings(JNIEnv* env, std::span<const std::string> texts) {
  const auto length = static_cast<jsize>(texts.size());
  jobjectArray array = env->NewObjectArray(length, env->FindClass("java/lang/String"), nullptr);
  for (jsize i = 0; array != nullptr && i < length; ++i) {
    jstring text = new_platform_string(env, texts[i]);
    if (text == nullptr) return nullptr;
    env->SetObjectArrayElement(array, i, text);
    env->DeleteLocalRef(text);
  }
  return array;
}

}  // namespace

JVM_EXPORT jobjectArray JVM_GetProperties(JNIEnv* env) {
  return new_platform_strings(env, property_names_and_values());
}

JVM_EXPORT jobjectArray JVM_GetVmArguments(JNIEnv* env) {
  return new_platform_strings(env, launch().options.input_arguments);
}

JVM_EXPORT jobject JVM_InitAgentProperties(JNIEnv* env, jobject properties) {
  const Options& options = launch().options;
  const std::string* command = options.find_property("sun.java.command");
  const SystemProperty entries[] = {{"sun.java.command", command != nullptr ? *command : ""},
                                    {"sun.jvm.flags", ""},
                                    {"sun.jvm.args", join(options.input_arguments, ' ')}};
  jmethodID put = env->GetMethodID(env->GetObjectClass(properties), "put",
                                   "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;");
  for (const auto& [name, value] : entries) {
    jstring java_name = new_platform_string(env, name);
    jstring java_value = java_name != nullptr ? new_platform_string(env, value) : nullptr;
    if (java_value != nullptr) env->CallObjectMethod(properties, put, java_name, java_value);
    if (env->ExceptionCheck() != JNI_FALSE) return nullptr;
  }
  return properties;
}

// Where processes find each other's files, so neither TMPDIR nor java.io.tmpdir moves it.
JVM_EXPORT jstring JVM_GetTemporaryDirectory(JNIEnv* env) { return env->NewStringUTF("/tmp"); }

JVM_EXPORT jint JVM_ActiveProcessorCount() { return static_cast<jint>(processor_count()); }
JVM_EXPORT jboolean JVM_IsUseContainerSupport() { return JNI_TRUE; }
JVM_EXPORT jboolean JVM_SupportsCX8() { return JNI_TRUE; }

}  // namespace cortado
