// All that the collector knows of the VM. It calls these only while the world is stopped.
#pragma once

#include <cstdint>
#include <string_view>

#include "gc/tlab.h"
#include "object/roots.h"
#include "support/function_ref.h"

namespace cortado {

struct PauseSummary {
  Collection collection{};
  uint64_t count = 0;  // Of its kind, with this one.
  std::string_view cause;
  int64_t start_nanos = 0;
  int64_t end_nanos = 0;
};

class GcClient {
 public:
  // Both may be called several times in one collection: to mark, to update, to verify.
  virtual void visit_roots(RootVisitor& visitor, Collection collection) = 0;
  // The visitor stores null into a slot whose object has died.
  virtual void visit_weak_roots(RootVisitor& visitor, Collection collection) = 0;

  virtual void for_each_tlab(FunctionRef<void(Tlab&)> action) = 0;

  // For monitoring. One request may lead to several pauses.
  virtual void on_pause_start() {}
  virtual void on_pause_end(const PauseSummary& /*summary*/) {}

 protected:
  ~GcClient() = default;
};

}  // namespace cortado
