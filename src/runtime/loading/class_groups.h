// Every loader and every hidden class that is unloaded on its own.
//
// Threads: a group is added under loader_tables_lock. The rest needs a stopped world.
#pragma once

#include <span>

#include "object/loader_data.h"
#include "runtime/loading/loader_tables.h"
#include "support/function_ref.h"

namespace cortado {

// The caller holds the lock.
LoaderData& add_loader(LoaderKind kind);
// It starts out pinned.
ClassGroup& add_hidden_group();

std::span<LoaderData* const> all_loaders();
void for_each_group(FunctionRef<void(ClassGroup&)> action);
void free_unreached_groups();

}  // namespace cortado
