// All that the collector knows of the VM. It calls these only while the world is stopped.
#pragma once

#include "gc/tlab.h"
#include "object/roots.h"
#include "support/function_ref.h"

namespace cortado {

class GcClient {
 public:
  // Both may be called several times in one collection: to mark, to update, to verify.
  virtual void visit_roots(RootVisitor& visitor, Collection collection) = 0;
  // The visitor stores null into a slot whose object has died.
  virtual void visit_weak_roots(RootVisitor& visitor, Collection collection) = 0;

  virtual void for_each_tlab(FunctionRef<void(Tlab&)> action) = 0;

 protected:
  ~GcClient() = default;
};

}  // namespace cortado
