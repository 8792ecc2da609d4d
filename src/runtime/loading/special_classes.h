// The classes of the library whose instances the VM treats specially.
#pragma once

#include <span>
#include <string_view>

#include "object/class.h"
#include "runtime/loading/class_linkage.h"

namespace cortado {

struct InjectedField {
  const char* name;
  const char* descriptor;
};

struct SpecialClass {
  std::string_view name;
  Shape shape = Shape::kInstance;  // Subclasses inherit it.
  std::span<const InjectedField> injected_fields = {};
  MetadataLink metadata_link = MetadataLink::kNone;  // Subclasses inherit it.
};

// For a class of the boot loader; null if it is an ordinary one.
const SpecialClass* find_special_class(Symbol name);

// Whether the library never changes the final instance fields of this class of the boot loader.
bool has_trusted_final_fields(Symbol name);

}  // namespace cortado
