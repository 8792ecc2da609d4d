// The -XX: flags, as HotSpotDiagnosticMXBean shows them.
#include "support/flags.h"

#include <algorithm>

#include "gc/heap.h"
#include "jdk/management/interface.h"
#include "jni/function_table.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/throwables.h"

namespace cortado::management {
namespace {

using Type = FlagRecord::Type;
using Origin = FlagRecord::Origin;

struct ShownFlag {
  std::string name;
  Type type;
  std::string value;
  Origin origin;
};

Type type_of(const FlagDescription& flag) {
  if (flag.type == "bool") return Type::kBoolean;
  return flag.type == "size" || flag.type == "number" ? Type::kLong : Type::kString;
}

// For a size that is left to the VM, what it chose.
void show_chosen_size(std::vector<ShownFlag>& shown, std::string_view name, size_t size) {
  ShownFlag& flag = *std::ranges::find(shown, name, &ShownFlag::name);
  if (flag.value == "0") flag = {flag.name, Type::kLong, std::to_string(size), Origin::kErgonomic};
}

std::vector<ShownFlag> shown_flags() {
  // These cannot be chosen here, but libraries work out the sizes of objects from them.
  std::vector<ShownFlag> shown = {
      {"UseCompressedOops", Type::kBoolean, "true", Origin::kDefault},
      {"UseCompressedClassPointers", Type::kBoolean, "true", Origin::kDefault},
      {"ObjectAlignmentInBytes", Type::kLong, std::to_string(kObjectAlignment), Origin::kDefault},
  };
  for (const FlagDescription& flag : describe_flags(flags())) {
    shown.push_back({std::string(flag.name), type_of(flag), flag.value,
                     flag.given ? Origin::kCommandLine : Origin::kDefault});
  }
  const auto [eden, survivor, old] = heap().usage();
  show_chosen_size(shown, "InitialHeapSize", eden.initial + survivor.initial + old.initial);
  show_chosen_size(shown, "MaxHeapSize", eden.limit + survivor.limit + old.limit);
  return shown;
}

std::vector<ShownFlag> shown_flags(JNIEnv* env) {
  return enter_vm(env, [](Thread&) { return shown_flags(); });
}

FlagRecord record_of(JNIEnv* env, const ShownFlag& flag) {
  FlagRecord record{};
  record.name = env->NewStringUTF(flag.name.c_str());
  record.type = flag.type;
  record.origin = flag.origin;
  record.is_public = 1;
  switch (flag.type) {
    case Type::kBoolean: record.value.z = static_cast<jboolean>(flag.value == "true"); break;
    case Type::kString: record.value.l = env->NewStringUTF(flag.value.c_str()); break;
    case Type::kLong: record.value.j = static_cast<jlong>(parse_size(flag.value).value_or(0)); break;
  }
  return record;
}

Result<std::string> name_at(Thread& thread, Handle<ObjectArray> names, jint index) {
  const Ref<Object> name = names->at(index);
  if (!name) return raise(thread, Throwable::kNullPointerException, "flag name is null");
  return to_modified_utf8(name.as<String>());
}

// Without names, the first `count` flags. Returns how many were found.
jint get_flags(JNIEnv* env, jobjectArray names, FlagRecord* records, jint count) {
  const std::vector<ShownFlag> shown = shown_flags(env);
  count = std::min(count, names != nullptr ? env->GetArrayLength(names) : static_cast<jint>(shown.size()));
  jint found = 0;
  for (jint index = 0; index < count; ++index) {
    const std::string name = names != nullptr ? enter_vm<name_at>(env, names, index) : shown[index].name;
    const auto flag = std::ranges::find(shown, name, &ShownFlag::name);
    records[index] = flag != shown.end() ? record_of(env, *flag) : FlagRecord{};
    if (env->ExceptionCheck() == JNI_TRUE) return 0;
    if (flag != shown.end()) ++found;
  }
  return found;
}

jobjectArray get_flag_names(JNIEnv* env) {
  const std::vector<ShownFlag> shown = shown_flags(env);
  jobjectArray names =
      env->NewObjectArray(static_cast<jsize>(shown.size()), env->FindClass("java/lang/String"), nullptr);
  for (jsize index = 0; index < std::ssize(shown) && env->ExceptionCheck() == JNI_FALSE; ++index)
    env->SetObjectArrayElement(names, index, env->NewStringUTF(shown[index].name.c_str()));
  return names;
}

Result<void> set_flag(Thread& thread, Handle<String> /*name*/, jvalue /*value*/) {
  return raise(thread, Throwable::kIllegalArgumentException, "flags cannot be changed after start");
}

}  // namespace

jlong flag_count() { return std::ssize(shown_flags()); }

void add_flag_functions(Interface& table) {
  table.get_flag_names = get_flag_names;
  table.get_flags = get_flags;
  table.set_flag = jni_function<set_flag>;
}

}  // namespace cortado::management
