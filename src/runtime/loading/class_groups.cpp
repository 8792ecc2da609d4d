#include "runtime/loading/class_groups.h"

#include <vector>

#include "runtime/loading/loading.h"
#include "runtime/modules/modules.h"
#include "support/image_memory.h"

namespace cortado {
namespace {

using Lifetime = ClassGroup::Lifetime;

struct Groups {
  std::vector<LoaderData*> loaders;
  std::vector<ClassGroup*> hidden;
};

SAVED_IN_IMAGE Lasting<Groups> groups;

SAVED_IN_IMAGE Lasting<YoungGroups> young_groups;

}  // namespace

LoaderData& add_loader(LoaderKind kind) {
  const bool is_unloadable = kind == LoaderKind::kCustom || kind == LoaderKind::kReflection;
  auto* loader = new LoaderData(is_unloadable ? Lifetime::kUnloadable : Lifetime::kPermanent, &*young_groups);
  loader->tables = new LoaderTables;
  loader->tables->kind = kind;
  loader->tables->unnamed_module = loader->arena().make<Module>(*loader);
  return *groups->loaders.emplace_back(loader);
}

ClassGroup& add_hidden_group() {
  auto* group = new ClassGroup(Lifetime::kUnloadable, &*young_groups);
  group->is_pinned = true;
  const FutexLock::Guard guard(loader_tables_lock);
  return *groups->hidden.emplace_back(group);
}

std::span<LoaderData* const> all_loaders() { return groups->loaders; }

void for_each_group(FunctionRef<void(ClassGroup&)> action) {
  for (LoaderData* loader : groups->loaders) action(*loader);
  for (ClassGroup* group : groups->hidden) action(*group);
}

void free_unreached_groups() {
  young_groups->remove_unreached();
  std::erase_if(groups->hidden, [](const ClassGroup* group) {
    if (group->is_reached) return false;
    delete group;
    return true;
  });
  std::erase_if(groups->loaders, [](const LoaderData* loader) {
    if (loader->is_reached) return false;
    delete loader->tables;
    delete loader;
    return true;
  });
}

void visit_loader_roots(RootVisitor& visitor, Collection collection) {
  if (collection == Collection::kYoung) return young_groups->visit_roots(visitor);
  for_each_group([&](ClassGroup& group) { group.visit_roots(visitor, collection); });
}

}  // namespace cortado
