#include "runtime/unloading/class_marking.h"

#include "runtime/execution/stack_walk.h"
#include "runtime/invoke/member_names.h"
#include "runtime/loading/class_groups.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/thread_list.h"
#include "runtime/traces/backtrace.h"

namespace cortado {

ClassMarking::ClassMarking() {
  for_each_group([this](ClassGroup& group) {
    group.is_reached = false;
    if (!group.is_unloadable() || group.is_pinned) return groups_.reach(group);
    group.for_each_class([](Class& cls) { cls.is_watched.store(true, std::memory_order_relaxed); });
  });
}

void ClassMarking::visit_roots(RootVisitor& visitor) {
  for (Thread* thread : listed_threads()) {
    for_each_java_frame(*thread, [this](const JavaFrame& frame) {
      reach(*frame.method->holder);
      return true;
    });
  }
  code_.start(visitor, groups_);
  trace(visitor);
}

void ClassMarking::note_marked(Object* object) {
  Class& cls = *object->cls();
  reach(cls);
  switch (cls.linkage->metadata_link) {
    // Its other instances have nothing to add.
    case MetadataLink::kNone: return cls.is_watched.store(false, std::memory_order_relaxed);
    case MetadataLink::kMirroredClass: return reach(*static_cast<Mirror*>(object)->mirrored());
    case MetadataLink::kLoaderData:
      if (LoaderData* loader = find_loader_data(object)) groups_.reach(*loader);
      return;
    case MetadataLink::kBacktrace:
      for (const TraceFrame& frame : backtrace_of(object)) reach(*frame.method().holder);
      return;
    case MetadataLink::kMember:
      // Its `clazz` keeps the method, but the call may go through an interface below that.
      if (const InterfaceSelector* selector = selector_of_member_name(object)) reach(*selector->interface);
      return;
  }
}

void ClassMarking::trace(RootVisitor& visitor) {
  do {
    while (ClassGroup* group = groups_.take()) group->visit_roots(visitor, Collection::kFull);
  } while (code_.trace(visitor));
}

}  // namespace cortado
