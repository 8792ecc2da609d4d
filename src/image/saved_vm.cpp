#include "image/saved_vm.h"

#include <algorithm>

#include "runtime/execution/engines.h"
#include "runtime/invoke/handle_intrinsics.h"
#include "runtime/loading/class_groups.h"
#include "support/image_memory.h"

namespace cortado {

SAVED_IN_IMAGE SavedVm saved_vm{};

void for_each_method(FunctionRef<void(Method&)> action) {
  for_each_group([&](const ClassGroup& group) {
    group.for_each_class([&](const Class& cls) { std::ranges::for_each(cls.methods, action); });
  });
  for_each_handle_intrinsic(action);
}

void reset_budgets() {
  if (engines.tiering == nullptr) return;
  for_each_method([](Method& method) {
    if (const SlotCode* code = method.slot_code) method.budget = engines.tiering->first_budget(method, *code);
  });
}

}  // namespace cortado
