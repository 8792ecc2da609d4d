#include "runtime/modules/modules.h"

#include <memory>
#include <ranges>
#include <string>

#include "classfile/descriptor.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/loader_tables.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/mirrors.h"
#include "runtime/loading/names.h"
#include "runtime/throwables.h"
#include "support/image_memory.h"

namespace cortado {
namespace {

constinit KnownClass module_class{"java/lang/Module"};
constinit KnownField<String> module_name{module_class, "name"};
constinit KnownField<Object> module_loader{module_class, "loader"};
constinit KnownField<int64_t> vm_module{module_class, "vm_module"};

// Until the library defines java.base, every boot class is taken to be in it.
SAVED_IN_IMAGE std::atomic<bool> is_java_base_defined{false};

SAVED_IN_IMAGE Module* the_java_base = nullptr;

Module& java_base() {
  if (the_java_base == nullptr) {
    the_java_base = boot_loader().arena().make<Module>(boot_loader());
    the_java_base->name = Symbol::intern("java.base");
  }
  return *the_java_base;
}

Result<void> check_packages_allowed(Thread& thread, const Module& module, std::span<const Symbol> packages) {
  if (module.loader.tables->is_privileged()) return {};
  for (const Symbol package : packages) {
    if (package.view() != "java" && !package.view().starts_with("java/")) continue;
    return raisef(thread, Throwable::kIllegalArgumentException,
                  "Class loader (instance of): {} tried to define prohibited package name: {}",
                  external_name(*module.loader.java_loader->cls()), to_binary_name(package.view()));
  }
  return {};
}

std::string describe_clash(const Module& module, const Package& taken) {
  const std::string package = to_binary_name(taken.name.view());
  if (!taken.module.is_named()) {
    return fmt::format(
        "Package {} for module {} is already in the unnamed module defined to the class loader", package,
        module.name);
  }
  return fmt::format("Package {} for module {} is already in another module, {}, defined to the class loader",
                     package, module.name, taken.module.name);
}

// The caller holds the lock.
Package& enter_package(Symbol name, Module& module) {
  auto& packages = module.loader.tables->packages;
  if (packages.find(name) == nullptr) packages.add(name, module.loader.arena().make<Package>(name, module));
  return *packages.find(name);
}

// Enters all or nothing. Returns what is wrong, if anything.
std::string enter_into_tables(Module& module, std::span<const Symbol> packages) {
  LoaderTables& tables = *module.loader.tables;
  const FutexLock::Guard guard(loader_tables_lock);
  if (tables.module_names.contains(module.name))
    return fmt::format("Module {} is already defined", module.name);
  for (const Symbol name : packages) {
    const Package* taken = tables.packages.find(name);
    if (taken != nullptr && &taken->module != &module) return describe_clash(module, *taken);
  }
  tables.module_names.insert(module.name);
  for (const Symbol name : packages) enter_package(name, module);
  return {};
}

}  // namespace

// A module that may be unloaded before the set. Either may go first, so the node is in neither's arena.
struct ModuleSet::WeakMember {
  ModuleSet* set;
  const LoaderData* owner;
  std::unique_ptr<Node> node;
};

std::vector<ModuleSet::WeakMember>& ModuleSet::weak_members() {
  static auto* const members = new std::vector<WeakMember>;
  return *members;
}

void ModuleSet::add(const Module& module, LoaderData& owner) {
  const FutexLock::Guard guard(loader_tables_lock);
  Node* node = owner.may_outlive(module.loader)
                   ? weak_members().emplace_back(this, &owner, std::make_unique<Node>()).node.get()
                   : owner.arena().make<Node>();
  *node = {&module, first_.load(std::memory_order_relaxed)};
  first_.store(node, std::memory_order_release);
}

void ModuleSet::remove(const Node& node) {
  Node* before = first_;
  if (before == &node) return first_.store(node.next);
  while (before->next != &node) before = before->next;
  before->next = node.next;
}

void ModuleSet::forget_unreached() {
  const auto is_stale = [](const WeakMember& member) {
    return !member.owner->is_reached || !member.node->module->loader.is_reached;
  };
  // Newest first, as in the sets, so that no search passes a node that is about to go.
  for (const WeakMember& member : weak_members() | std::views::reverse) {
    if (member.owner->is_reached && is_stale(member)) member.set->remove(*member.node);
  }
  std::erase_if(weak_members(), is_stale);
}

bool ModuleSet::contains(const Module& module) const {
  if (has_all_ || (has_all_unnamed_ && !module.is_named())) return true;
  for (const Node* node = first_.load(std::memory_order_acquire); node != nullptr; node = node->next) {
    if (node->module == &module) return true;
  }
  return false;
}

bool Module::can_read(const Module& other) const {
  return !is_named() || &other == this || &other == &java_base() || reads.contains(other);
}

bool Package::is_exported_to(const Module& other) const {
  return !module.is_named() || module.is_open || &other == &module || exports.contains(other);
}

Module& module_of(const Class& cls) { return cls.linkage->package->module; }

Module& module_of(Ref<Object> java_module) {
  if (auto* named = java_module->field<Module*>(vm_module.offset())) return *named;
  return *loader_of_module(java_module).tables->unnamed_module;
}

LoaderData& loader_of_module(Ref<Object> java_module) {
  return loader_data_of(module_loader.get(java_module));
}

Symbol module_name_of(const Class& cls) { return module_of(cls).name; }
Symbol module_version_of(const Class& cls) { return module_of(cls).version; }

Package& package_named(LoaderData& loader, std::string_view name) {
  if (Package* known = find_package(loader, name)) return *known;
  const Symbol symbol = loader.symbols().intern(name);
  Module& module = loader.is_boot() && !is_java_base_defined ? java_base() : *loader.tables->unnamed_module;
  const FutexLock::Guard guard(loader_tables_lock);
  return enter_package(symbol, module);
}

Package* find_package(LoaderData& loader, std::string_view name) {
  const Symbol symbol = Symbol::find(name);
  const FutexLock::Guard guard(loader_tables_lock);
  return loader.tables->packages.find(symbol);
}

Result<void> define_module(Thread& thread, const ModuleDefinition& definition) {
  const Ref<String> java_name = module_name.get(definition.object.get());
  if (!java_name) return raise(thread, Throwable::kIllegalArgumentException, "Module name cannot be null");
  LoaderData& loader = loader_of_module(definition.object.get());
  const Symbol name = loader.symbols().intern(to_modified_utf8(java_name));

  const bool is_java_base = loader.is_boot() && name == java_base().name && !is_java_base_defined;
  Module& module = is_java_base ? java_base() : *loader.arena().make<Module>(loader);
  module.name = name;
  module.version = definition.version;
  module.location = definition.location;
  module.is_open = definition.is_open;
  TRY(check_packages_allowed(thread, module, definition.packages));
  set_module_object(module, definition.object.get());
  const std::string clash = enter_into_tables(module, definition.packages);
  if (!clash.empty()) return raise(thread, Throwable::kIllegalStateException, clash);
  definition.object->field<Module*>(vm_module.offset()) = &module;
  if (is_java_base) is_java_base_defined = true;
  return {};
}

Symbol boot_module_for(std::string_view package) {
  if (!is_java_base_defined) return java_base().name;
  const Package* known = find_package(boot_loader(), package);
  return known != nullptr ? known->module.name : Symbol();
}

void note_boot_package_used(Package& package, std::string_view source) {
  if (!package.first_source.load()) package.first_source = Symbol::intern(source);
}

std::vector<Symbol> used_boot_packages() {
  std::vector<Symbol> names;
  const LoaderTables& tables = *boot_loader().tables;
  const FutexLock::Guard guard(loader_tables_lock);
  for (const auto& [name, package] : tables.packages.entries()) {
    if (name.size() != 0 && package->first_source.load()) names.push_back(name);
  }
  return names;
}

Symbol boot_package_location(std::string_view package) {
  const Package* known = package.empty() ? nullptr : find_package(boot_loader(), package);
  const Symbol source = known != nullptr ? known->first_source.load() : Symbol();
  if (!source) return {};
  return known->module.location ? known->module.location : source;
}

}  // namespace cortado
