// What one class loader owns in the method area: its arena and its root cells.
#pragma once

#include <atomic>
#include <mutex>

#include "object/ref.h"
#include "object/roots.h"
#include "support/arena.h"

namespace cortado {

class LoaderData;
struct LoaderTables;

// The loaders whose roots may be young, so that a young collection's cost does not grow with the others.
class YoungLoaders {
 public:
  // The world is stopped.
  void visit_roots(RootVisitor& visitor);

 private:
  friend class LoaderData;

  void add(LoaderData& loader);

  std::atomic<LoaderData*> first_{nullptr};
};

class LoaderData {
 public:
  explicit LoaderData(YoungLoaders* young_loaders = nullptr);

  // Thread-safe, zero-filled and at low addresses.
  Arena& arena() { return arena_; }

  // A root that lives as long as the loader and is never written again. Machine code reads it.
  HeapRef* new_root(Ref<Object> object);
  void visit_roots(RootVisitor& visitor, Collection collection);

  bool is_boot() const { return !java_loader; }

  Handle<Object> java_loader;      // Null for the boot loader.
  LoaderTables* tables = nullptr;  // Classes, packages and modules; kept by the runtime.

 private:
  friend class YoungLoaders;
  struct RootBlock;

  Arena arena_;
  std::mutex roots_mutex_;
  RootBlock* roots_ = nullptr;
  YoungLoaders* young_loaders_;
  LoaderData* next_young_ = nullptr;
  bool is_listed_ = false;
};

}  // namespace cortado
