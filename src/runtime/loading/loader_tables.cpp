#include "runtime/loading/loader_tables.h"

#include <atomic>

#include "classfile/descriptor.h"
#include "runtime/known.h"
#include "runtime/loading/class_groups.h"
#include "runtime/loading/loader_constraints.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/modules/modules.h"
#include "runtime/throwables.h"
#include "support/image_memory.h"

namespace cortado {
namespace {

constinit KnownField<int64_t> vm_loader{known::class_loader, "vm_loader"};
constinit KnownField<Object> unnamed_module{known::class_loader, "unnamedModule"};

SAVED_IN_IMAGE LoaderData* the_boot_loader = nullptr;

std::atomic_ref<LoaderData*> link_in(Ref<Object> java_loader) {
  return std::atomic_ref(java_loader->field<LoaderData*>(vm_loader.offset()));
}

LoaderKind kind_of(Ref<Object> java_loader) {
  const Class& cls = *java_loader->cls();
  if (!cls.loader->is_boot()) return LoaderKind::kCustom;
  const std::string_view name = cls.name.view();
  if (name == "jdk/internal/loader/ClassLoaders$PlatformClassLoader") return LoaderKind::kPlatform;
  if (name == "jdk/internal/loader/ClassLoaders$AppClassLoader") return LoaderKind::kApplication;
  if (name == "jdk/internal/reflect/DelegatingClassLoader") return LoaderKind::kReflection;
  return LoaderKind::kCustom;
}

Class* find_loaded_array(LoaderData& loader, std::string_view name) {
  if (!is_valid_field_descriptor(name)) return nullptr;
  const uint32_t dimensions = array_dimensions(name);
  const TypeDescriptor element = first_type_in(name.substr(dimensions));
  Class* cls = is_primitive(element.type)
                   ? &primitive_class(element.type)
                   : find_loaded_class(loader, Symbol::find(class_name_in(element.text)));
  for (uint32_t i = 0; i < dimensions && cls != nullptr; ++i)
    cls = cls->array_class.load(std::memory_order_acquire);
  return cls;
}

}  // namespace

LoaderData& boot_loader() {
  if (the_boot_loader == nullptr) the_boot_loader = &add_loader(LoaderKind::kBoot);
  return *the_boot_loader;
}

Handle<Object> new_lasting_handle(Ref<Object> object) {
  return Handle<Object>(boot_loader().new_root(object));
}

LoaderData* find_loader_data(Ref<Object> java_loader) {
  return link_in(java_loader).load(std::memory_order_acquire);
}

LoaderData& loader_data_of(Ref<Object> java_loader) {
  if (!java_loader) return boot_loader();
  const std::atomic_ref link = link_in(java_loader);
  if (LoaderData* known = link.load(std::memory_order_acquire)) return *known;

  const Ref<Object> module = unnamed_module.get(java_loader);
  const FutexLock::Guard guard(loader_tables_lock);
  if (LoaderData* known = link.load(std::memory_order_relaxed)) return *known;
  LoaderData* loader = &add_loader(kind_of(java_loader));
  loader->java_loader = Handle<Object>(loader->new_root(java_loader));
  loader->tables->unnamed_module->object = Handle<Object>(loader->new_root(module));
  link.store(loader, std::memory_order_release);
  return *loader;
}

Class* find_loaded_class(LoaderData& loader, Symbol name) {
  if (name.c_str()[0] == '[') return find_loaded_array(loader, name.view());
  const FutexLock::Guard guard(loader_tables_lock);
  return loader.tables->classes.find(name);
}

Result<Class*> record_class(Thread& thread, LoaderData& loader, Class& cls) {
  const Class* required = nullptr;
  {
    const FutexLock::Guard guard(loader_tables_lock);
    auto& classes = loader.tables->classes;
    if (Class* found = classes.find(cls.name)) return found;
    required = bind_constraint(loader, cls);
    if (required == &cls) {
      loader.keep_loaded(cls);
      classes.add(cls.name, &cls);
      return &cls;
    }
  }
  return raisef(
      thread, Throwable::kLinkageError,
      "loader constraint violation: loader {} wants to load {} {}. A different {} with the same name "
      "was previously loaded by {}. ({})",
      describe_loader(loader), kind_name(cls), external_name(cls), kind_name(*required),
      describe_loader(*required->loader), describe_origin(*required));
}

}  // namespace cortado
