// Compiled code in a full collection. It keeps no class loaded: it lives, and its object constants with
// it, only if something else reaches all the classes that it names.
#pragma once

#include <vector>

#include "code/compiled_method.h"
#include "runtime/unloading/reached_groups.h"

namespace cortado {

class CodeMarking {
 public:
  // Traces what the compiled frames need in order to deoptimise.
  void start(RootVisitor& visitor, ReachedGroups& groups);
  // Traces the constants of the code that has come alive. False if there is none.
  bool trace(RootVisitor& visitor);
  // Invalidates the rest, and frees all code that is no longer used.
  void finish(Tracer& tracer);

 private:
  std::vector<CompiledMethod*> waiting_;
};

}  // namespace cortado
