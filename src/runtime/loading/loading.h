// Finding and defining classes (JVMS 5.3). Names are in internal form, and may name arrays.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "object/class.h"
#include "object/loader_data.h"
#include "support/function_ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Opens the module image of the JDK at `java_home`. On failure, `error` names the cause.
[[nodiscard]] bool open_boot_class_path(const std::string& java_home, std::string_view appended_path,
                                        std::string& error);
// For --patch-module, before any class loads: `path` is searched before the module's own classes.
void patch_boot_module(std::string_view module, std::string_view path);
// For --enable-preview.
void accept_preview_classes();
// Loads Object, Class and String and makes the primitive types and their arrays. Runs no Java code.
Result<void> load_primordial_classes(Thread& thread);

LoaderData& boot_loader();
// A root of the boot loader, which a start-up image therefore keeps.
Handle<Object> new_lasting_handle(Ref<Object> object);
// Made at first need; the boot loader's for null. Never collects.
LoaderData& loader_data_of(Ref<Object> java_loader);
// Null if there has been no need yet.
LoaderData* find_loader_data(Ref<Object> java_loader);

// As resolution loads: a class that is not found raises NoClassDefFoundError.
Result<Class*> load_class(Thread& thread, LoaderData& loader, Symbol name);
// As Class.forName loads: a loader's own exception passes through, and the result is null if the
// boot loader has no such class or a loader returns none of that name.
Result<Class*> try_load_class(Thread& thread, LoaderData& loader, Symbol name);
// If set, it is asked in place of the JDK's platform and application loaders.
inline Result<Class*> (*load_for_builtin_loaders)(Thread& thread, Symbol name) = nullptr;
// The type that a field descriptor, or V, names.
Result<Class*> load_type(Thread& thread, LoaderData& loader, std::string_view descriptor);
// Null unless `loader` is recorded as an initiating loader. Never collects.
Class* find_loaded_class(LoaderData& loader, Symbol name);

Class& primitive_class(BasicType type);
Class& primitive_array_class(BasicType element);
Result<Class*> array_class_of(Thread& thread, Class& component);

struct ClassDefinition {
  std::span<const uint8_t> bytes;  // Outside the heap; they are copied.
  Symbol expected_name;            // Null: any.
  Handle<Object> protection_domain;
  std::string_view source;  // For -verbose:class.
  // The rest is for Lookup.defineClass and defineHiddenClass.
  Class* lookup = nullptr;
  bool is_hidden = false;
  bool is_nestmate = false;
  bool is_strong = false;  // A hidden class that lives as long as its loader.
  bool honours_vm_annotations = false;
  Handle<Object> class_data;
};
// Unless a hidden class is strong, the caller must hold its mirror before the next collection.
Result<Class*> define_class(Thread& thread, LoaderData& loader, const ClassDefinition& definition);

// As Class.getName() spells it: java.lang.String, [Ljava.lang.String;, Foo/0x1234.
std::string external_name(const Class& cls);

// The roots of every group of classes. With the world stopped.
void visit_loader_roots(RootVisitor& visitor, Collection collection);
size_t loaded_class_count();

}  // namespace cortado
