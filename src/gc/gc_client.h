// All that the collector knows of the VM. It calls these only while the world is stopped.
#pragma once

#include <cstdint>
#include <string_view>

#include "gc/tlab.h"
#include "object/roots.h"
#include "support/function_ref.h"

namespace cortado {

class Object;

struct PauseSummary {
  Collection collection{};
  uint64_t count = 0;  // Of its kind, with this one.
  std::string_view cause;
  int64_t start_nanos = 0;
  int64_t marked_nanos = 0;  // When a full collection went from marking to compacting.
  int64_t end_nanos = 0;
};

class GcClient {
 public:
  // Both may be called several times in one collection: to mark, to update, to verify.
  virtual void visit_roots(RootVisitor& visitor, Collection collection) = 0;
  // The visitor stores null into a slot whose object has died.
  virtual void visit_weak_roots(RootVisitor& visitor, Collection collection) = 0;

  // For unloading classes, in a full collection. Until marking ends, visit_roots() may hold some back.
  virtual void on_marking_start() {}
  // For each marked object whose class is_watched. Marking threads may call it at the same time.
  virtual void on_watched_object(Object* /*object*/) {}
  // Visits the roots that what is marked so far keeps alive. It relies on each visit() being drained.
  virtual void trace_held_roots(Tracer& /*tracer*/) {}
  // The marks are final, and no object has moved.
  virtual void on_marking_end(Tracer& /*tracer*/) {}

  virtual void for_each_tlab(FunctionRef<void(Tlab&)> action) = 0;

  // For monitoring. One request may lead to several pauses.
  virtual void on_pause_start() {}
  virtual void on_pause_end(const PauseSummary& /*summary*/) {}

 protected:
  ~GcClient() = default;
};

}  // namespace cortado
