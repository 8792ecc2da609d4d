#include "runtime/unloading/metaspace_policy.h"

#include <algorithm>
#include <atomic>

#include "object/method_area.h"
#include "runtime/heap/collection.h"
#include "runtime/throwables.h"
#include "support/flags.h"

namespace cortado {
namespace {

constinit std::atomic<size_t> live_size{0};  // At the last full collection.

// The rest of the range is for what cannot be refused: the library's classes, slot code and caches.
size_t limit() { return std::min<size_t>(flags().MaxMetaspaceSize, metaspace_capacity() / 8 * 7); }

// Doubling keeps the collections few when classes are loaded and kept.
size_t threshold() {
  return live_size + std::clamp<size_t>(flags().MetaspaceSize, live_size, metaspace_capacity());
}

}  // namespace

Result<void> make_room_for_class(Thread& thread, size_t file_size, bool is_unloadable) {
  const auto is_full = [&] { return metaspace_committed() + file_size > limit(); };
  const auto is_due = [&] { return is_full() || (is_unloadable && metaspace_committed() > threshold()); };
  if (!is_due()) return {};
  collect_fully_if(thread, "Metadata GC Threshold", SoftReferences::kAge, is_due);
  if (!is_full()) return {};
  collect_fully_if(thread, "Metadata GC Clear Soft References", SoftReferences::kClear, is_full);
  if (is_full()) return raise_out_of_memory(thread, "Metaspace");
  return {};
}

void set_metaspace_threshold() { live_size = metaspace_committed(); }

}  // namespace cortado
