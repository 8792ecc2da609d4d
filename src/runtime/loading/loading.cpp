#include "runtime/loading/loading.h"

#include "classfile/descriptor.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/array_classes.h"
#include "runtime/loading/boot_class_path.h"
#include "runtime/loading/definition.h"
#include "runtime/loading/loader_lock.h"
#include "runtime/loading/loader_tables.h"
#include "runtime/loading/mirrors.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constinit KnownMethod load_class_method{known::class_loader, "loadClass",
                                        "(Ljava/lang/String;)Ljava/lang/Class;"};

Result<Class*> load_boot_class(Thread& thread, Symbol name) {
  const std::optional<ClassBytes> found = find_boot_class(thread, name);
  if (!found) return nullptr;
  ClassDefinition definition;
  definition.bytes = found->bytes;
  definition.expected_name = name;
  definition.source = found->source;
  return define_class_in_place(thread, boot_loader(), boot_loader(), definition);
}

bool is_builtin(const LoaderData& loader) {
  return loader.tables->kind == LoaderKind::kApplication || loader.tables->kind == LoaderKind::kPlatform;
}

// The JDK's loaders hand any java.* class of a boot module to the boot loader, so asking them would
// only cost a call into Java for each class of the library that a program names.
bool delegates_to_boot(const LoaderData& loader, Symbol name) {
  return is_builtin(loader) && name.view().starts_with("java/");
}

Result<Class*> call_load_class(Thread& thread, LoaderData& loader, Symbol name) {
  if (load_for_builtin_loaders != nullptr && is_builtin(loader))
    return load_for_builtin_loaders(thread, name);
  HandleScope scope(thread);
  const Handle<String> binary_name = scope.root(TRY(new_string(thread, to_binary_name(name.view()))));
  const Ref<Mirror> mirror =
      TRY(load_class_method.call(thread, {loader.java_loader, binary_name})).as_ref<Mirror>();
  Class* cls = mirror ? mirror->mirrored() : nullptr;
  return cls != nullptr && cls->name == name && !cls->is_primitive() && !cls->is_hidden ? cls : nullptr;
}

Result<Class*> load_through(Thread& thread, LoaderData& loader, Symbol name) {
  if (delegates_to_boot(loader, name)) {
    if (Class* cls = TRY(try_load_class(thread, boot_loader(), name)))
      return record_class(thread, loader, *cls);
  }
  const LoaderLock lock(thread, loader);
  if (Class* loaded_meanwhile = find_loaded_class(loader, name)) return loaded_meanwhile;
  Class* cls = TRY(call_load_class(thread, loader, name));
  if (cls == nullptr) return nullptr;
  return record_class(thread, loader, *cls);
}

// JVMS 5.3.3.
Result<Class*> load_array_class(Thread& thread, LoaderData& loader, std::string_view name) {
  if (!is_valid_field_descriptor(name)) return nullptr;
  const uint32_t dimensions = array_dimensions(name);
  const TypeDescriptor element = first_type_in(name.substr(dimensions));
  SymbolOwner symbols;
  Class* cls = is_primitive(element.type)
                   ? &primitive_class(element.type)
                   : TRY(try_load_class(thread, loader, symbols.intern(class_name_in(element.text))));
  for (uint32_t i = 0; i < dimensions && cls != nullptr; ++i) cls = TRY(array_class_of(thread, *cls));
  return cls;
}

}  // namespace

Result<Class*> try_load_class(Thread& thread, LoaderData& loader, Symbol name) {
  if (name.c_str()[0] == '[') return load_array_class(thread, loader, name.view());
  if (Class* loaded = find_loaded_class(loader, name)) return loaded;
  return loader.is_boot() ? load_boot_class(thread, name) : load_through(thread, loader, name);
}

Result<Class*> load_class(Thread& thread, LoaderData& loader, Symbol name) {
  const Result<Class*> loaded = try_load_class(thread, loader, name);
  if (loaded.ok()) {
    return loaded.value() != nullptr ? loaded : raise(thread, Throwable::kNoClassDefFoundError, name.view());
  }
  if (!is_instance_of(decode(thread.pending_exception), Throwable::kClassNotFoundException)) return Thrown{};
  HandleScope scope(thread);
  return raise(thread, Throwable::kNoClassDefFoundError, name.view(), scope.root(thread.take_exception()));
}

Result<Class*> load_type(Thread& thread, LoaderData& loader, std::string_view descriptor) {
  const BasicType type = basic_type_of(descriptor[0]);
  if (type != BasicType::kReference) return &primitive_class(type);
  SymbolOwner symbols;
  return load_class(thread, loader, symbols.intern(class_name_in(descriptor)));
}

Result<void> load_primordial_classes(Thread& thread) {
  intern_well_known_symbols();
  Class* class_class = TRY(known::class_.load(thread));
  TRY(create_early_mirrors(thread, *class_class));
  TRY(create_primitive_classes(thread));
  // The VM makes instances of these two without initialising them first.
  TRY(link_class(thread, *class_class));
  return link_class(thread, *TRY(known::string.load(thread)));
}

}  // namespace cortado
