// Tells the library what -ea and -da asked for.
#include "jdk/launch.h"
#include "jni/entry.h"
#include "object/loader_data.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"

namespace cortado {
namespace {

using BooleanArray = PrimitiveArray<bool, BasicType::kBoolean>;

constinit KnownClass directives_class{"java/lang/AssertionStatusDirectives"};
constinit KnownField<ObjectArray> class_names{directives_class, "classes"};
constinit KnownField<BooleanArray> class_settings{directives_class, "classEnabled"};
constinit KnownField<ObjectArray> package_names{directives_class, "packages"};
constinit KnownField<BooleanArray> package_settings{directives_class, "packageEnabled"};
constinit KnownField<bool> default_setting{directives_class, "deflt"};

bool desired_status(Thread& /*thread*/, Class& cls) {
  const Options& options = launch().options;
  const bool is_system_class = cls.loader->is_boot();
  return options.assertions_enabled(external_name(cls), is_system_class);
}

Result<void> fill_in(Thread& thread, Handle<Object> directives, bool for_packages) {
  std::vector<AssertionDirective> chosen = launch().options.assertion_directives;
  std::erase_if(chosen, [&](const AssertionDirective& each) { return each.is_package != for_packages; });
  const auto count = static_cast<int32_t>(chosen.size());

  Class* string = TRY(known::string.load(thread));
  const Handle<ObjectArray> names = thread.root(TRY(new_object_array(thread, *string, count)));
  const Handle<BooleanArray> settings =
      thread.root(TRY(new_primitive_array(thread, BasicType::kBoolean, count)).as<BooleanArray>());
  for (int32_t i = 0; i < count; ++i) {
    const Ref<String> name = TRY(new_string(thread, chosen[i].name));
    names->store(i, name.get());
    settings->elements()[i] = chosen[i].enabled;
  }
  (for_packages ? package_names : class_names).set(directives.get(), names.get());
  (for_packages ? package_settings : class_settings).set(directives.get(), settings.get());
  return {};
}

Result<Handle<Object>> make_directives(Thread& thread) {
  Class* cls = TRY(directives_class.initialize(thread));
  const Handle<Object> directives = thread.root(TRY(new_instance(thread, *cls)));
  TRY(fill_in(thread, directives, /*for_packages=*/false));
  TRY(fill_in(thread, directives, /*for_packages=*/true));
  default_setting.set(directives.get(), launch().options.user_assertions);
  return directives;
}

}  // namespace

JVM_EXPORT jboolean JVM_DesiredAssertionStatus(JNIEnv* env, jclass /*unused*/, jclass cls) {
  return enter_vm<desired_status>(env, cls);
}

JVM_EXPORT jobject JVM_AssertionStatusDirectives(JNIEnv* env, jclass /*unused*/) {
  return enter_vm<make_directives>(env);
}

}  // namespace cortado
