#include "runtime/leaves/leaves.h"

#include "object/loader_data.h"
#include "runtime/leaves/bind_leaf.h"
#include "support/flags.h"

namespace cortado {
namespace {

LeafTable leaves_of(std::string_view class_name) {
#define LEAVES(name, table) \
  if (class_name == (name)) return table();
#include "runtime/leaves/leaves.def"
#undef LEAVES
  return {};
}

}  // namespace

LeafFunction leaf_for(const Method& method) {
  if (!flags().UseIntrinsics || !method.holder->loader->is_boot()) return nullptr;
  for (const Leaf& leaf : leaves_of(method.holder->name.view())) {
    if (leaf.name == method.name.view() && leaf.descriptor == method.descriptor.view()) return leaf.function;
  }
  return nullptr;
}

}  // namespace cortado
