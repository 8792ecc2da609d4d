// What one class loader owns in the method area: its arena and its root cells.
#pragma once

#include <mutex>

#include "object/ref.h"
#include "object/roots.h"
#include "support/arena.h"

namespace cortado {

struct LoaderTables;

class LoaderData {
 public:
  LoaderData();

  // Thread-safe, zero-filled and at low addresses.
  Arena& arena() { return arena_; }

  // A root that lives as long as the loader and is never written again. Machine code reads it.
  HeapRef* new_root(Ref<Object> object);
  void visit_roots(RootVisitor& visitor, Collection collection);

  bool is_boot() const { return !java_loader; }

  Handle<Object> java_loader;      // Null for the boot loader.
  LoaderTables* tables = nullptr;  // Classes, packages and modules; kept by the runtime.

 private:
  struct RootBlock;

  Arena arena_;
  std::mutex roots_mutex_;
  RootBlock* roots_ = nullptr;
};

}  // namespace cortado
