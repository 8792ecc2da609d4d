// Makes the metadata of a class in its group's arena. The result has no mirror, and is in no table.
#pragma once

#include <span>

#include "object/class.h"
#include "support/result.h"

namespace cortado {

struct ClassLinkage;

struct Supertypes {
  Class* super = nullptr;
  std::span<Class*> interfaces;
};

struct ClassBlueprint {
  LoaderData& loader;
  ClassGroup& group;
  const ClassFile& file;
  Symbol name;
  Supertypes supertypes;
  bool is_hidden;
  bool honours_vm_annotations;
};

// Raises IncompatibleClassChangeError if the class overrides a final method.
Result<Class*> build_class(Thread& thread, const ClassBlueprint& blueprint);

// The start of any kind of class: a Class that its vtable follows.
Class& allocate_class(LoaderData& loader, ClassGroup& group, ClassLinkage& linkage,
                      std::span<Method* const> vtable);

}  // namespace cortado
