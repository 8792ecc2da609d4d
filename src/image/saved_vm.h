// What the maker of an image leaves for its users, beside the globals that their owners mark.
#pragma once

#include <cstdint>

#include "support/function_ref.h"

namespace cortado {

class FaultSites;
class Interpreter;
struct Method;

struct SavedVm {
  Interpreter* interpreter;
  FaultSites* fault_sites;
  uint32_t first_handler;  // The stubs before it hold addresses of one process, so each makes its own.
};

extern SavedVm saved_vm;

void for_each_method(FunctionRef<void(Method&)> action);
// As the tiering policy wants them now.
void reset_budgets();

}  // namespace cortado
