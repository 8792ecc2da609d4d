// Closing a memory scope that other threads share.
//
// The library marks the scope as closing first, so an access that starts later fails its own check.
// That leaves those under way, which run in methods marked @Scoped.
#include <algorithm>
#include <thread>
#include <vector>

#include "jdk/bind_native.h"
#include "runtime/execution/stack_walk.h"
#include "runtime/threads/safepoint.h"

namespace cortado {
namespace {

bool is_in_scoped_access(Thread& thread) {
  bool found = false;
  for_each_java_frame(thread, [&](const JavaFrame& frame) {
    const MethodInfo* info = frame.method->info;
    found = info != nullptr && info->vm_annotations.has(VmAnnotation::kScoped);
    return !found;
  });
  return found;
}

std::vector<uint32_t> threads_in_scoped_access(Thread& closer) {
  std::vector<uint32_t> ids;
  const StoppedWorld world(closer);
  world.for_each_thread([&](Thread& other) {
    if (&other != &closer && is_in_scoped_access(other)) ids.push_back(other.id);
  });
  return ids;
}

// Waits until each thread has been seen outside such a method, so closing always succeeds.
bool close_scope(Thread& thread, Ref<Object> /*access*/, Ref<Object> /*scope*/, Ref<Object> /*error*/) {
  std::vector<uint32_t> awaited = threads_in_scoped_access(thread);
  while (!awaited.empty()) {
    {
      const SafeScope safe(thread);
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
    const std::vector<uint32_t> accessing = threads_in_scoped_access(thread);
    std::erase_if(awaited, [&](uint32_t id) { return std::ranges::find(accessing, id) == accessing.end(); });
  }
  return true;
}

}  // namespace

NativeTable scoped_memory_natives() {
  static constexpr NativeMethod kTable[] = {kNothingToRegister, bind_native<close_scope>("closeScope0")};
  return kTable;
}

}  // namespace cortado
