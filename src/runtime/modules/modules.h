// Run-time modules and packages (JVMS 5.3.6), as the library reports them to the VM.
//
// Invariant: a package belongs to one module for good; reads and exports lose only unloaded modules.
// Threads:   access checks read without a lock. The tables are under loader_tables_lock.
#pragma once

#include <atomic>
#include <span>
#include <string_view>
#include <vector>

#include "object/class.h"
#include "object/ref.h"
#include "support/result.h"
#include "support/symbol.h"

namespace cortado {

struct Module;

class ModuleSet {
 public:
  // `owner` is the loader whose memory holds the set.
  void add(const Module& module, LoaderData& owner);
  void add_all_unnamed() { has_all_unnamed_ = true; }
  void add_all() { has_all_ = true; }
  bool contains(const Module& module) const;

  // In all sets, while classes are unloaded.
  static void forget_unreached();

 private:
  struct Node {
    const Module* module;
    Node* next;
  };
  struct WeakMember;

  static std::vector<WeakMember>& weak_members();
  void remove(const Node& node);

  std::atomic<Node*> first_{nullptr};
  std::atomic<bool> has_all_unnamed_{false};
  std::atomic<bool> has_all_{false};
};

struct Module {
  explicit Module(LoaderData& defining_loader) : loader(defining_loader) {}

  bool is_named() const { return static_cast<bool>(name); }
  bool can_read(const Module& other) const;

  LoaderData& loader;
  Symbol name;
  Symbol version;
  Symbol location;
  bool is_open = false;
  Handle<Object> object;  // The java.lang.Module.
  ModuleSet reads;
};

// There is one for each pair of name and defining loader, so they compare by address.
struct Package {
  Package(Symbol package_name, Module& owner) : name(package_name), module(owner) {}

  bool is_exported_to(const Module& other) const;

  Symbol name;  // Internal form.
  Module& module;
  ModuleSet exports;
  std::atomic<Symbol> first_source;  // Boot packages only: null until one of their classes is defined.
};

// None of these collects.
Module& module_of(const Class& cls);
Module& module_of(Ref<Object> java_module);
LoaderData& loader_of_module(Ref<Object> java_module);
// Both are null for an unnamed module, and the version if the module has none.
Symbol module_name_of(const Class& cls);
Symbol module_version_of(const Class& cls);
// A package that no named module of the loader has claimed goes to its unnamed module.
Package& package_named(LoaderData& loader, std::string_view name);
// Null unless it is known already.
Package* find_package(LoaderData& loader, std::string_view name);

// The module's loader owns the symbols.
struct ModuleDefinition {
  Handle<Object> object;
  bool is_open = false;
  Symbol version;
  Symbol location;
  std::span<const Symbol> packages;
};
Result<void> define_module(Thread& thread, const ModuleDefinition& definition);

// The named module in which the boot loader looks for a package's classes, or null.
Symbol boot_module_for(std::string_view package);

// For java.lang.Package, which knows only the boot packages that have a class.
void note_boot_package_used(Package& package, std::string_view source);
std::vector<Symbol> used_boot_packages();
// Its module's location, or its entry of the appended path; null if it has no class yet.
Symbol boot_package_location(std::string_view package);

}  // namespace cortado
