// The natives of ClassLoader, Class.forName and Lookup that find and define classes.
#include <algorithm>
#include <string>

#include "jni/entry.h"
#include "runtime/heap/strings.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/package_access.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

// The flags of JavaLangAccess.defineClass.
constexpr jint kNestmate = 1;
constexpr jint kHidden = 2;
constexpr jint kStrong = 4;
constexpr jint kHonoursVmAnnotations = 8;

ClassDefinition definition_of(const char* name, const jbyte* bytes, jsize length, jobject protection_domain,
                              SymbolOwner& symbols) {
  ClassDefinition definition;
  definition.bytes = {reinterpret_cast<const uint8_t*>(bytes), static_cast<size_t>(length)};
  if (name != nullptr) definition.expected_name = symbols.intern(name);
  definition.protection_domain = handle_of(protection_domain);
  return definition;
}

}  // namespace

JVM_EXPORT jclass JVM_DefineClassWithSource(JNIEnv* env, const char* name, jobject loader, const jbyte* bytes,
                                            jsize length, jobject protection_domain, const char* source) {
  return enter_vm(env, [&](Thread& thread) {
    SymbolOwner symbols;
    ClassDefinition definition = definition_of(name, bytes, length, protection_domain, symbols);
    definition.source = source != nullptr ? source : "__JVM_DefineClass__";
    return define_class(thread, loader_data_of(handle_of(loader).get()), definition);
  });
}

JVM_EXPORT jclass JVM_LookupDefineClass(JNIEnv* env, jclass lookup, const char* name, const jbyte* bytes,
                                        jsize length, jobject protection_domain, jboolean initializes,
                                        jint flags, jobject class_data) {
  return enter_vm(env, [&](Thread& thread) -> Result<Class*> {
    SymbolOwner symbols;
    ClassDefinition definition = definition_of(name, bytes, length, protection_domain, symbols);
    definition.lookup = &class_of(lookup);
    definition.is_hidden = (flags & kHidden) != 0;
    definition.is_nestmate = (flags & kNestmate) != 0;
    definition.is_strong = (flags & kStrong) != 0;
    definition.honours_vm_annotations = (flags & kHonoursVmAnnotations) != 0;
    definition.class_data = handle_of(class_data);
    const std::string source = external_name(*definition.lookup);
    definition.source = source;
    Class* cls = TRY(define_class(thread, *definition.lookup->loader, definition));
    const HandleScope scope(thread);
    thread.root(cls->mirror());
    TRY(initializes ? initialize(thread, *cls) : link_class(thread, *cls));
    return cls;
  });
}

JVM_EXPORT jclass JVM_FindClassFromBootLoader(JNIEnv* env, const char* name) {
  return enter_vm(env, [&](Thread& thread) {
    SymbolOwner symbols;
    return try_load_class(thread, boot_loader(), symbols.intern(name));
  });
}

JVM_EXPORT jclass JVM_FindClassFromCaller(JNIEnv* env, const char* name, jboolean initializes, jobject loader,
                                          jclass caller) {
  return enter_vm(env, [&](Thread& thread) -> Result<Class*> {
    LoaderData& asked = loader_data_of(handle_of(loader).get());
    SymbolOwner symbols;
    Class* cls = TRY(try_load_class(thread, asked, symbols.intern(name)));
    if (cls == nullptr) return raise(thread, Throwable::kClassNotFoundException, name);
    if (caller != nullptr) TRY(check_package_access(thread, asked, class_of(caller), *cls));
    if (initializes) TRY(initialize(thread, *cls));
    return cls;
  });
}

JVM_EXPORT jclass JVM_FindClassFromClass(JNIEnv* env, const char* name, jboolean initializes, jclass from) {
  return enter_vm(env, [&](Thread& thread) -> Result<Class*> {
    Class& origin = class_of(from);
    SymbolOwner symbols;
    const Symbol symbol = symbols.intern(name);
    // No loader can find a hidden class, not even for its own verification.
    Class* cls = symbol == origin.file->name ? &origin : TRY(load_class(thread, *origin.loader, symbol));
    if (initializes) TRY(initialize(thread, *cls));
    return cls;
  });
}

JVM_EXPORT jclass JVM_FindLoadedClass(JNIEnv* env, jobject loader, jstring binary_name) {
  return enter_vm(env, [&](Thread& /*thread*/) -> Class* {
    const Handle<String> text = handle_of<String>(binary_name);
    if (!text) return nullptr;
    std::string name = to_modified_utf8(text.get());
    std::ranges::replace(name, '.', '/');
    return find_loaded_class(loader_data_of(handle_of(loader).get()), Symbol::find(name));
  });
}

JVM_EXPORT jclass JVM_FindPrimitiveClass(JNIEnv* env, const char* name) {
  return enter_vm(env, [&](Thread& thread) -> Result<Class*> {
    for (size_t i = 0; i < kBasicTypeCount; ++i) {
      const auto type = static_cast<BasicType>(i);
      if (type != BasicType::kReference && java_name(type) == name) return &primitive_class(type);
    }
    return raise(thread, Throwable::kClassNotFoundException, name);
  });
}

}  // namespace cortado
