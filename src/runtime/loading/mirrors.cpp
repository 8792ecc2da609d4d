#include "runtime/loading/mirrors.h"

#include <utility>
#include <vector>

#include "object/loader_data.h"
#include "object/method_area.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/loading/field_layout.h"
#include "runtime/modules/modules.h"
#include "support/futex_lock.h"
#include "support/image_memory.h"

namespace cortado {
namespace {

constinit KnownField<Object> class_loader_field{known::class_, "classLoader"};
constinit KnownField<Object> module_field{known::class_, "module"};
constinit KnownField<Object> component_type_field{known::class_, "componentType"};
constinit KnownField<Object> class_data_field{known::class_, "classData"};
constinit KnownField<Object> protection_domain_field{known::class_, "protection_domain"};
constinit KnownField<ObjectArray> signers_field{known::class_, "signers"};

// Boot has two cycles to break: a mirror is an instance of a class that needs a mirror, and it
// refers to a module that the library makes only once hundreds of classes run.
struct Bootstrap {
  Class* class_class = nullptr;
  std::vector<Class*> without_mirror;

  FutexLock module_lock;
  std::vector<Class*> without_module;
};

SAVED_IN_IMAGE Lasting<Bootstrap> bootstrap;

void set_module(Class& cls) {
  const Module& module = module_of(cls);
  const ByteOffset offset = module_field.offset();
  const FutexLock::Guard guard(bootstrap->module_lock);
  if (module.object.cell() == nullptr) {
    bootstrap->without_module.push_back(&cls);
  } else {
    cls.mirror()->store_ref(offset, module.object.raw());
  }
}

const Class& element_of(const Class& cls) {
  const Class* element = &cls;
  while (element->is_array()) element = element->component;
  return *element;
}

}  // namespace

Result<void> create_mirror(Thread& thread, Class& cls, Handle<Object> protection_domain,
                           Handle<Object> class_data) {
  Class* class_class = bootstrap->class_class;
  if (class_class == nullptr) {
    bootstrap->without_mirror.push_back(&cls);
    return {};
  }
  const StaticLayout statics = lay_out_static_fields(cls.fields, class_class->instance_size);
  cls.static_refs_offset = statics.references;
  cls.static_ref_count = statics.reference_count;
  cls.mirror_size = align_up(statics.end, kObjectAlignment);

  const Ref<Object> mirror = TRY(allocate_object(thread, *class_class, cls.mirror_size));
  // The collector finds the mirror's size through this.
  mirror->field<uint32_t>(MirrorLayout::kClass) = low_address(&cls);
  cls.mirror_cell = cls.group->new_root(mirror);
  class_loader_field.set(mirror, class_loader_of(cls));
  protection_domain_field.set(mirror, protection_domain.get());
  class_data_field.set(mirror, class_data.get());
  if (cls.is_array()) component_type_field.set(mirror, cls.component->mirror());
  set_module(cls);
  return {};
}

Result<void> create_early_mirrors(Thread& thread, Class& class_class) {
  bootstrap->class_class = &class_class;
  for (Class* cls : std::exchange(bootstrap->without_mirror, {})) TRY(create_mirror(thread, *cls));
  return {};
}

void set_module_object(Module& module, Ref<Object> object) {
  const ByteOffset offset = module_field.offset();
  const FutexLock::Guard guard(bootstrap->module_lock);
  module.object = Handle<Object>(module.loader.new_root(object));
  std::erase_if(bootstrap->without_module, [&](const Class* cls) {
    if (&module_of(*cls) != &module) return false;
    cls->mirror()->store_ref(offset, object.get());
    return true;
  });
}

Ref<Object> class_loader_of(const Class& cls) { return cls.loader->java_loader.get(); }

Ref<Object> module_object_of(const Class& cls) { return module_field.get(cls.mirror()); }

Ref<Object> protection_domain_of(const Class& cls) {
  return protection_domain_field.get(element_of(cls).mirror());
}

Ref<ObjectArray> signers_of(const Class& cls) { return signers_field.get(cls.mirror()); }

void set_signers(const Class& cls, Ref<ObjectArray> signers) { signers_field.set(cls.mirror(), signers); }

}  // namespace cortado
