// How holders of references outside the heap show them to the collector.
#pragma once

#include <cstdint>

#include "object/layout.h"

namespace cortado {

enum class Collection : uint8_t { kYoung, kFull };

class RootVisitor {
 public:
  // Keeps the object alive and updates the slot, which may hold null. One pass over the roots
  // must visit a slot at most once.
  virtual void visit(HeapRef* slot) = 0;

  // Whether a reference, as visit() left it, is in the young generation. A holder that has no such
  // reference can skip young collections until it is written again.
  virtual bool is_young(HeapRef ref) const = 0;

 protected:
  ~RootVisitor() = default;
};

// A collection in its tracing phase. visit() also traces all that the slot's object reaches.
class Tracer : public RootVisitor {
 public:
  // Whether the slot's object has been reached. If so, the slot is updated.
  virtual bool update_if_reached(HeapRef* slot) = 0;

 protected:
  ~Tracer() = default;
};

}  // namespace cortado
