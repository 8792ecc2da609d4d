#include "runtime/loading/supertypes.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "runtime/linking/access.h"
#include "runtime/loading/awaited_supertype.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/modules/modules.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

Result<Class*> load_supertype(Thread& thread, LoaderData& loader, Symbol name, Symbol subtype) {
  if (Class* loaded = find_loaded_class(loader, name)) return loaded;
  TRY(thread.check_stack());
  const AwaitedSupertype awaited(loader, subtype, name);
  if (awaited.closes_cycle()) return raise(thread, Throwable::kClassCircularityError, name.view());
  return load_class(thread, loader, name);
}

Result<Class*> load_superinterface(Thread& thread, LoaderData& loader, Symbol name, Symbol subtype) {
  Class* interface = TRY(load_supertype(thread, loader, name, subtype));
  if (interface->is_interface()) return interface;
  return raisef(thread, Throwable::kIncompatibleClassChangeError,
                "class {} can not implement {}, because it is not an interface ({})",
                to_binary_name(subtype.view()), external_name(*interface), describe_origin(*interface));
}

Result<Class*> load_superclass(Thread& thread, LoaderData& loader, Symbol name, Symbol subtype) {
  Class* super = TRY(load_supertype(thread, loader, name, subtype));
  if (super->is_interface()) {
    return raisef(thread, Throwable::kIncompatibleClassChangeError,
                  "class {} has interface {} as super class", to_binary_name(subtype.view()),
                  external_name(*super));
  }
  if (super->flags.is_final()) {
    return raisef(thread, Throwable::kIncompatibleClassChangeError,
                  "class {} cannot inherit from final class {}", to_binary_name(subtype.view()),
                  external_name(*super));
  }
  return super;
}

bool permits(const Class& supertype, const Class& cls) {
  const ClassFile& file = *supertype.file;
  if (!file.is_sealed()) return true;
  if (&module_of(supertype) != &module_of(cls)) return false;
  if (!cls.flags.is_public() && !same_runtime_package(supertype, cls)) return false;
  return std::ranges::any_of(file.permitted_subclasses,
                             [&](CpIndex permitted) { return file.pool.class_name(permitted) == cls.name; });
}

Result<void> check_supertype_allows(Thread& thread, const Class& supertype, const Class& cls) {
  if (!permits(supertype, cls)) {
    const char* relation = !supertype.is_interface() ? "inherit from sealed class"
                           : cls.is_interface()      ? "extend sealed interface"
                                                     : "implement sealed interface";
    return raisef(thread, Throwable::kIncompatibleClassChangeError, "class {} cannot {} {}",
                  external_name(cls), relation, external_name(supertype));
  }
  if (can_access_class(cls, supertype)) return {};
  // A public supertype is hidden by its module, which the general message explains.
  if (supertype.flags.is_public()) return check_class_access(thread, cls, supertype);
  const char* role = supertype.is_interface()        ? "superinterface"
                     : supertype.flags.is_abstract() ? "abstract superclass"
                                                     : "superclass";
  return raisef(thread, Throwable::kIllegalAccessError, "class {} cannot access its {} {} ({})",
                external_name(cls), role, external_name(supertype), describe_origins(cls, supertype));
}

}  // namespace

Result<Supertypes> load_supertypes(Thread& thread, LoaderData& loader, Arena& arena, const ClassFile& file,
                                   Symbol name) {
  // Interfaces first: a loader sees the same requests in the same order as under HotSpot.
  Supertypes supertypes;
  supertypes.interfaces = arena.make_array<Class*>(file.interfaces.size());
  for (size_t i = 0; i < file.interfaces.size(); ++i) {
    supertypes.interfaces[i] =
        TRY(load_superinterface(thread, loader, file.pool.class_name(file.interfaces[i]), name));
  }
  if (file.super_name) supertypes.super = TRY(load_superclass(thread, loader, file.super_name, name));
  return supertypes;
}

Result<void> check_supertypes_allow(Thread& thread, const Class& cls) {
  if (cls.super != nullptr) TRY(check_supertype_allows(thread, *cls.super, cls));
  for (const Class* interface : cls.interfaces) TRY(check_supertype_allows(thread, *interface, cls));
  return {};
}

}  // namespace cortado
