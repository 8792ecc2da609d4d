// Finds the classes that are still in use, as part of one full collection's marking.
//
// A group of classes is reached through an instance of one of them, an object with a MetadataLink
// to one, or a frame of one of their methods. Only then are the group's own roots traced.
#pragma once

#include "runtime/unloading/code_marking.h"
#include "runtime/unloading/reached_groups.h"

namespace cortado {

class ClassMarking {
 public:
  // Before any object is marked.
  ClassMarking();

  // Those that are certain from the start: of the permanent groups, and of what the frames run.
  void visit_roots(RootVisitor& visitor);
  // Thread-safe.
  void note_marked(Object* object);
  // Until nothing more comes alive.
  void trace(RootVisitor& visitor);
  // What is not reached by now is ready to be unloaded.
  void finish(Tracer& tracer) { code_.finish(tracer); }

 private:
  void reach(const Class& cls) { groups_.reach(*cls.group); }

  ReachedGroups groups_;
  CodeMarking code_;
};

}  // namespace cortado
