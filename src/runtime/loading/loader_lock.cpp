#include "runtime/loading/loader_lock.h"

#include "runtime/known.h"
#include "runtime/threads/monitors.h"

namespace cortado {
namespace {

constinit KnownField<Object> parallel_lock_map{known::class_loader, "parallelLockMap"};

}  // namespace

LoaderLock::LoaderLock(Thread& thread, const LoaderData& loader) : thread_(thread) {
  if (loader.is_boot() || parallel_lock_map.get(loader.java_loader.get())) return;
  locked_ = loader.java_loader;
  monitor_enter(thread, locked_);
}

LoaderLock::~LoaderLock() {
  // This fails only if the loader's own code has released the monitor for us.
  if (locked_ && holds_lock(thread_, locked_.get())) CHECK(monitor_exit(thread_, locked_).ok());
}

}  // namespace cortado
