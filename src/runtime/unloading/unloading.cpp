#include "runtime/unloading/unloading.h"

#include <atomic>

#include "object/method_area.h"
#include "runtime/execution/site_linking.h"
#include "runtime/linking/dispatch.h"
#include "runtime/loading/class_groups.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/loader_constraints.h"
#include "runtime/loading/loading.h"
#include "runtime/modules/modules.h"
#include "runtime/observer.h"
#include "runtime/recent_events.h"
#include "support/log.h"

namespace cortado {
namespace {

constinit std::atomic<size_t> unloaded_classes{0};

void announce(const Class& cls) {
  if (!cls.linkage->is_defined) return;
  ++unloaded_classes;
  record_event(RecentEvent::Kind::kClassUnloaded, cls.name.view());
  if (log_enabled(LogTag::kClassUnload))
    log_info(LogTag::kClassUnload, "unloading class {} 0x{:016x}", external_name(cls), low_address(&cls));
}

// Each of these reads the dead metadata to recognise it, so nothing is freed before all have run.
void clear_weak_pointers() {
  for_each_group([](const ClassGroup& group) {
    if (!group.is_reached) return;
    group.for_each_class([](const Class& cls) {
      cls.forget_unreached_types();
      if (cls.is_interface()) forget_unreached_selections(cls);
    });
  });
  forget_unreached_receivers();
  forget_unreached_constraints();
  ModuleSet::forget_unreached();
}

}  // namespace

void unload_unreached_classes() {
  bool has_unreached = false;
  for_each_group([&](const ClassGroup& group) {
    if (group.is_reached) return;
    has_unreached = true;
    group.for_each_class(announce);
  });
  if (has_unreached) {
    notify(&Observer::on_unloading);
    clear_weak_pointers();
    free_unreached_groups();
    return_free_metaspace();
  }
  free_unowned_symbols();
}

size_t unloaded_class_count() { return unloaded_classes; }

}  // namespace cortado
