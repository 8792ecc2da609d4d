#include "runtime/heap/global_handles.h"

#include <vector>

#include "runtime/heap/root_cells.h"
#include "support/bits.h"
#include "support/fatal_errors.h"
#include "support/futex_lock.h"

namespace cortado {
namespace {

constexpr size_t kPoolSize = 256 * MiB;

// One contiguous range, so that the address of a cell tells its strength.
class CellPool {
 public:
  HeapRef* take() {
    const FutexLock::Guard guard(lock_);
    if (!free_.empty()) {
      HeapRef* cell = free_.back();
      free_.pop_back();
      return cell;
    }
    if (used_ == cells_.size()) give_up("no room for more than {} global references", cells_.size());
    return &cells_[used_++];
  }

  void give_back(HeapRef* cell) {
    *cell = HeapRef::kNull;
    const FutexLock::Guard guard(lock_);
    free_.push_back(cell);
  }

  bool contains(const HeapRef* cell) const {
    return cell >= cells_.data() && cell < cells_.data() + cells_.size();
  }
  std::span<HeapRef> used_cells() const { return cells_.first(used_); }

 private:
  const std::span<HeapRef> cells_ = reserve_root_cells(kPoolSize);
  FutexLock lock_;
  size_t used_ = 0;
  std::vector<HeapRef*> free_;
};

CellPool& pool_for(Strength strength) {
  static auto* const pools = new CellPool[2];
  return pools[static_cast<size_t>(strength)];
}

}  // namespace

Handle<Object> new_global_handle(Ref<Object> object, Strength strength) {
  HeapRef* cell = pool_for(strength).take();
  *cell = object.compressed();
  return Handle<Object>(cell);
}

void delete_global_handle(Handle<Object> handle, Strength strength) {
  if (handle.cell() == nullptr) return;
  DCHECK(is_global_handle(handle.cell(), strength));
  pool_for(strength).give_back(handle.cell());
}

bool is_global_handle(const HeapRef* cell, Strength strength) { return pool_for(strength).contains(cell); }

void visit_global_handles(RootVisitor& visitor, Strength strength) {
  for (HeapRef& cell : pool_for(strength).used_cells()) {
    if (cell != HeapRef::kNull) visitor.visit(&cell);
  }
}

}  // namespace cortado
