// The VM's side of a class loader: the group of its classes, and its tables.
#pragma once

#include "object/class_group.h"

namespace cortado {

struct LoaderTables;

class LoaderData : public ClassGroup {
 public:
  using ClassGroup::ClassGroup;

  bool is_boot() const { return !java_loader; }

  Handle<Object> java_loader;      // Null for the boot loader.
  LoaderTables* tables = nullptr;  // Classes, packages and modules; kept by the runtime.
};

}  // namespace cortado
