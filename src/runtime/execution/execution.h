// What the rest of the runtime asks of running code.
#pragma once

#include <span>

#include "object/method.h"
#include "object/roots.h"
#include "support/result.h"

namespace cortado {

// Implemented by jdk/, and wired by vm/ before the first call.
class NativeLinker {
 public:
  // Sets method.native_invoker, or raises UnsatisfiedLinkError.
  virtual Result<void> link(Thread& thread, Method& method) = 0;

 protected:
  ~NativeLinker() = default;
};
void set_native_linker(NativeLinker& linker);

// For class linking, before the overriding class can have an instance: sets is_overridden on each
// method and deoptimises the code that relied on its being clear. May stop the world.
void note_overridden(Thread& thread, std::span<Method* const> methods);

// The object constants of compiled code.
void visit_code_roots(RootVisitor& visitor, Collection collection);

}  // namespace cortado
