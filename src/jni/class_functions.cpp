// JNI's operations on classes: finding, defining, reflecting and registering native methods.
#include <span>

#include "classfile/descriptor.h"
#include "jni/function_table.h"
#include "runtime/execution/stack_walk.h"
#include "runtime/known.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/mirrors.h"
#include "runtime/loading/names.h"
#include "runtime/loading/package_access.h"
#include "runtime/reflection/reflected_members.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constinit KnownField<Object> system_class_loader{known::class_loader, "scl"};
constinit KnownClass native_libraries{"jdk/internal/loader/NativeLibraries"};
constinit KnownMethod library_requester{native_libraries, "getFromClass", "()Ljava/lang/Class;"};

// The native method's class; in JNI_OnLoad, the class that asked for the library; and null if no
// Java code is on the stack.
Result<Class*> calling_class(Thread& thread) {
  Class* caller = nullptr;
  for_each_java_frame(thread, [&](const JavaFrame& frame) {
    caller = frame.method->holder;
    return false;
  });
  if (caller != nullptr && caller == native_libraries.if_loaded()) {
    if (const Ref<Mirror> requester = TRY(library_requester.call(thread)).as_ref<Mirror>()) {
      caller = requester->mirrored();
    }
  }
  return caller;
}

LoaderData& default_loader() {
  if (known::class_loader.if_loaded() == nullptr) return boot_loader();
  return loader_data_of(system_class_loader.get(system_class_loader.statics()));
}

Result<Class*> find_class(Thread& thread, const char* spelling) {
  if (spelling == nullptr) return raise(thread, Throwable::kNoClassDefFoundError, "No class name given");
  std::string_view name = spelling;
  // Libraries in use pass descriptors too.
  if (name.starts_with('L') && name.ends_with(';')) name = class_name_in(name);
  if (!is_valid_class_or_array_name(name)) return raise(thread, Throwable::kNoClassDefFoundError, spelling);
  const Class* caller = TRY(calling_class(thread));
  SymbolOwner symbols;
  const Symbol symbol = symbols.intern(name);
  Class* cls = TRY(caller != nullptr ? load_class_for(thread, *caller, symbol)
                                     : load_class(thread, default_loader(), symbol));
  TRY(initialize(thread, *cls));
  return cls;
}

Result<Class*> define(Thread& thread, const char* name, Handle<Object> loader, const jbyte* bytes,
                      jsize size) {
  if (size < 0) return raise(thread, Throwable::kClassFormatError, "Truncated class file");
  SymbolOwner symbols;
  ClassDefinition definition;
  definition.bytes = {reinterpret_cast<const uint8_t*>(bytes), static_cast<size_t>(size)};
  if (name != nullptr) definition.expected_name = symbols.intern(name);
  definition.source = "JNI DefineClass";
  return define_class(thread, loader_data_of(loader.get()), definition);
}

Class* superclass_of(Thread& /*thread*/, Class& cls) { return cls.is_interface() ? nullptr : cls.super; }

bool is_assignable(Thread& /*thread*/, Class& from, Class& to) {
  return from.is_primitive() || to.is_primitive() ? &from == &to : from.is_subtype_of(to);
}

Result<Ref<Object>> module_of(Thread& thread, Class* cls) {
  if (cls == nullptr) return raise(thread, Throwable::kNullPointerException, "class is null");
  return module_object_of(*cls);
}

// Like every way to an ID, these initialise the class, so that using the ID need not.
template <auto kMemberOf>
auto from_reflected(Thread& thread, Handle<Object> reflected) -> Result<decltype(&kMemberOf(nullptr))> {
  auto& member = kMemberOf(reflected.get());
  TRY(initialize(thread, *member.holder));
  return &member;
}

Result<Ref<Object>> to_reflected_method(Thread& thread, Class& /*cls*/, Method& method, bool /*is_static*/) {
  return reflect_method(thread, method);
}

Result<Ref<Object>> to_reflected_field(Thread& thread, Class& /*cls*/, Field& field, bool /*is_static*/) {
  return reflect_field(thread, field);
}

// Only notes the function: linking prefers the VM's own implementation, if there is one.
Result<void> register_native(Thread& thread, Class& cls, const JNINativeMethod& entry) {
  SymbolOwner symbols;
  Method* method = lookup_method(cls, symbols.intern(entry.name), symbols.intern(entry.signature));
  if (method == nullptr) {
    return raisef(thread, Throwable::kNoSuchMethodError, "Method {}.{}{} not found", external_name(cls),
                  entry.name, entry.signature);
  }
  if (!method->flags.is_native()) {
    return raisef(thread, Throwable::kNoSuchMethodError, "Method '{}' is not declared as native",
                  describe_method(*method));
  }
  method->native_function.store(entry.fnPtr, std::memory_order_release);
  return {};
}

jint register_natives(Thread& thread, Class& cls, const JNINativeMethod* entries, jint count) {
  for (jint i = 0; i < count; ++i) {
    if (!register_native(thread, cls, entries[i]).ok()) return JNI_ERR;
  }
  return JNI_OK;
}

jint unregister_natives(Thread& /*thread*/, Class& cls) {
  for (Method& method : cls.methods) {
    if (method.flags.is_native()) method.native_function.store(nullptr, std::memory_order_release);
  }
  return JNI_OK;
}

}  // namespace

void add_class_functions(FunctionTable& table) {
  table.FindClass = jni_function<find_class>;
  table.DefineClass = jni_function<define>;
  table.GetSuperclass = jni_function<superclass_of>;
  table.IsAssignableFrom = jni_function<is_assignable>;
  table.GetModule = jni_function<module_of>;
  table.FromReflectedMethod = jni_function<from_reflected<method_of_reflected>>;
  table.FromReflectedField = jni_function<from_reflected<field_of_reflected>>;
  table.ToReflectedMethod = jni_function<to_reflected_method>;
  table.ToReflectedField = jni_function<to_reflected_field>;
  table.RegisterNatives = jni_function<register_natives>;
  table.UnregisterNatives = jni_function<unregister_natives>;
}

}  // namespace cortado
