#include "runtime/leaves/leaves.h"

#include "object/class.h"
#include "object/loader_data.h"
#include "support/flags.h"
#include "support/os.h"
#include "support/symbols.h"

namespace cortado {

LeafFunction leaf_for(const Method& method) {
  if (!flags().UseIntrinsics || method.holder->name != sym::java_lang_System) return nullptr;
  if (method.name.view() != "nanoTime") return nullptr;
  return [](const Value* /*arguments*/) { return LeafResult{monotonic_nanos(), 1}; };
}

}  // namespace cortado
