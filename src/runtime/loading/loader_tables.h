// What the runtime records for each class loader.
//
// Threads: one lock guards the tables of all loaders, since a loading constraint spans several. It
//          is held only for table operations, and never across a safepoint.
#pragma once

#include <cstdint>
#include <unordered_set>

#include "object/class.h"
#include "object/loader_data.h"
#include "support/futex_lock.h"
#include "support/ordered_map.h"
#include "support/result.h"

namespace cortado {

struct Module;
struct Package;

enum class LoaderKind : uint8_t { kBoot, kPlatform, kApplication, kReflection, kCustom };

struct LoaderTables {
  // Whether it may define java.* classes, and its classes may use the VM's annotations.
  bool is_privileged() const { return kind == LoaderKind::kBoot || kind == LoaderKind::kPlatform; }

  LoaderKind kind = LoaderKind::kCustom;
  Module* unnamed_module = nullptr;

  OrderedMap<Symbol, Class*> classes;  // Those it initiated; no arrays or hidden classes.
  OrderedMap<Symbol, Package*> packages;
  std::unordered_set<Symbol> module_names;
};

inline constinit FutexLock loader_tables_lock;

// Records `loader` as an initiating loader of `cls`, unless it has a class of that name already.
// Returns the class that it then has, or raises LinkageError for a violated loading constraint.
Result<Class*> record_class(Thread& thread, LoaderData& loader, Class& cls);

}  // namespace cortado
