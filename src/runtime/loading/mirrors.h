// The java.lang.Class object of each class, and what it knows of the class's origin.
#pragma once

#include "object/class.h"
#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// None of these collects. An array has the loader and module of its element type.
Ref<Object> class_loader_of(const Class& cls);
Ref<Object> module_object_of(const Class& cls);
Ref<Object> protection_domain_of(const Class& cls);
Ref<ObjectArray> signers_of(const Class& cls);
void set_signers(const Class& cls, Ref<ObjectArray> signers);

}  // namespace cortado
