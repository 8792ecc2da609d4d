// The natives of Module and BootLoader, through which the library reports the module graph.
#include <algorithm>
#include <string>
#include <vector>

#include "jni/entry.h"
#include "object/loader_data.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/mirrors.h"
#include "runtime/modules/modules.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

Symbol optional_symbol(Ref<String> text, SymbolOwner& symbols) {
  return text ? symbols.intern(to_modified_utf8(text)) : Symbol();
}

std::string internal_form(Ref<String> package) {
  std::string name = to_modified_utf8(package);
  std::ranges::replace(name, '.', '/');
  return name;
}

Result<void> define(Thread& thread, Handle<Object> module, jboolean is_open, Handle<String> version,
                    Handle<String> location, Handle<ObjectArray> package_names) {
  SymbolOwner& symbols = loader_of_module(module.get()).symbols();
  std::vector<Symbol> packages(package_names ? package_names->length() : 0);
  for (size_t i = 0; i < packages.size(); ++i) {
    const Ref<Object> name = package_names->at(static_cast<int32_t>(i));
    if (!name || name->cls() != known::string.if_loaded()) {
      return raise(thread, Throwable::kIllegalArgumentException, "Bad package name");
    }
    packages[i] = symbols.intern(internal_form(name.as<String>()));
  }
  return define_module(thread, {module, is_open != 0, optional_symbol(version.get(), symbols),
                                optional_symbol(location.get(), symbols), packages});
}

// A null `to` stands for all unnamed modules.
void add_reads(Thread& /*thread*/, Handle<Object> from, Handle<Object> to) {
  Module& reader = module_of(from.get());
  if (to) {
    reader.reads.add(module_of(to.get()), reader.loader);
  } else {
    reader.reads.add_all_unnamed();
  }
}

// An unnamed or open module exports everything already.
template <typename Widen>
void add_exports(JNIEnv* env, jobject from, jstring package_name, Widen widen) {
  enter_vm(env, [&](Thread& thread) -> Result<void> {
    Module& module = module_of(handle_of(from).get());
    if (!module.is_named() || module.is_open) return {};
    const std::string name = internal_form(handle_of<String>(package_name).get());
    Package* package = find_package(module.loader, name);
    if (package == nullptr || &package->module != &module) {
      return raisef(thread, Throwable::kIllegalArgumentException, "Package {} not found in from_module {}",
                    name, module.name);
    }
    widen(*package);
    return {};
  });
}

Result<Ref<String>> system_package_location(Thread& thread, Handle<String> package) {
  const Symbol location = boot_package_location(to_modified_utf8(package.get()));
  if (!location) return nullptr;
  return new_string(thread, location.view());
}

Result<Ref<ObjectArray>> system_package_names(Thread& thread) {
  const std::vector<Symbol> packages = used_boot_packages();
  const Handle<ObjectArray> names = thread.root(
      TRY(new_object_array(thread, *known::string.if_loaded(), static_cast<int32_t>(packages.size()))));
  for (int32_t i = 0; i < names->length(); ++i) {
    const Ref<String> name = TRY(new_string(thread, packages[i].view()));
    names->store(i, name.get());
  }
  return names.get();
}

}  // namespace

JVM_EXPORT void JVM_DefineModule(JNIEnv* env, jobject module, jboolean is_open, jstring version,
                                 jstring location, jobjectArray packages) {
  enter_vm<define>(env, module, is_open, version, location, packages);
}

JVM_EXPORT void JVM_SetBootLoaderUnnamedModule(JNIEnv* env, jobject module) {
  enter_vm(env, [&](Thread& /*thread*/) {
    const Ref<Object> object = handle_of(module).get();
    set_module_object(module_of(object), object);
  });
}

JVM_EXPORT void JVM_AddReadsModule(JNIEnv* env, jobject from, jobject to) {
  enter_vm<add_reads>(env, from, to);
}

JVM_EXPORT void JVM_AddModuleExports(JNIEnv* env, jobject from, jstring package_name, jobject to) {
  add_exports(env, from, package_name, [&](Package& package) {
    package.exports.add(module_of(handle_of(to).get()), package.module.loader);
  });
}

JVM_EXPORT void JVM_AddModuleExportsToAll(JNIEnv* env, jobject from, jstring package_name) {
  add_exports(env, from, package_name, [](Package& package) { package.exports.add_all(); });
}

JVM_EXPORT void JVM_AddModuleExportsToAllUnnamed(JNIEnv* env, jobject from, jstring package_name) {
  add_exports(env, from, package_name, [](Package& package) { package.exports.add_all_unnamed(); });
}

JVM_EXPORT jstring JVM_GetSystemPackage(JNIEnv* env, jstring package) {
  return enter_vm<system_package_location>(env, package);
}

JVM_EXPORT jobjectArray JVM_GetSystemPackages(JNIEnv* env) { return enter_vm<system_package_names>(env); }

}  // namespace cortado
