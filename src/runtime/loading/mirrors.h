// The java.lang.Class object of each class, and what it knows of the class's origin.
#pragma once

#include "object/class.h"
#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;
struct Module;

// Lays out the static fields and makes the object that holds them. A class that is loaded before
// java.lang.Class gets its mirror only from create_early_mirrors().
Result<void> create_mirror(Thread& thread, Class& cls, Handle<Object> protection_domain = {},
                           Handle<Object> class_data = {});
Result<void> create_early_mirrors(Thread& thread, Class& class_class);
// For a module of the boot loader, whose first classes are older than its java.lang.Module.
void set_module_object(Module& module, Ref<Object> object);

// None of these collects. An array has the loader and module of its element type.
Ref<Object> class_loader_of(const Class& cls);
Ref<Object> module_object_of(const Class& cls);
Ref<Object> protection_domain_of(const Class& cls);
Ref<ObjectArray> signers_of(const Class& cls);
void set_signers(const Class& cls, Ref<ObjectArray> signers);

}  // namespace cortado
