// java.lang.System: arraycopy and the clocks.
#include "runtime/leaves/bind_leaf.h"
#include "runtime/leaves/copy_array.h"
#include "support/os.h"

namespace cortado {
namespace {

// It may decline after copying up to a bad element, since the native copies just the same again.
template <int kWidth>
OrDecline<Done> array_copy(Object* source, int32_t from, Object* target, int32_t to, int32_t count) {
  const CopyOutcome outcome =
      copy_array<kWidth>(static_cast<Array*>(source), from, static_cast<Array*>(target), to, count);
  if (outcome != CopyOutcome::kCopied) return kDecline;
  return Done{};
}

template <int kWidth>
constexpr std::array kSystem = {
    bind_leaf<array_copy<kWidth>, kWidth>("arraycopy"),
    bind_leaf<monotonic_nanos>("nanoTime"),
    bind_leaf<wall_clock_millis>("currentTimeMillis"),
};

}  // namespace

LeafTable system_leaves() { return uses_avx2() ? kSystem<kAvx2> : kSystem<kSse2>; }

}  // namespace cortado
