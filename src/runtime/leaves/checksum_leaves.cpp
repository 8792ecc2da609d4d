// java.util.zip.CRC32 and CRC32C, over arrays in the heap.
#include "runtime/leaves/bind_leaf.h"
#include "runtime/leaves/crc.h"

namespace cortado {
namespace {

using Crc32 = Crc<0xedb88320>;
using Crc32C = Crc<0x82f63b78>;

template <int kWidth, typename Code>
uint32_t add_bytes(uint32_t remainder, ByteArray* array, int32_t from, size_t count) {
  const std::span bytes(reinterpret_cast<const uint8_t*>(array->elements().data()) + from, count);
  return kWidth == kAvx2 ? Code::add_by_folding(remainder, bytes) : Code::add_by_table(remainder, bytes);
}

// CRC32 keeps its remainder inverted between calls, and CRC32C does not.
int32_t crc32_of_byte(int32_t crc, int32_t byte) {
  return static_cast<int32_t>(~Crc32::add_byte(~crc, byte));
}

template <int kWidth>
OrDecline<int32_t> crc32_of_bytes(int32_t crc, ByteArray* array, int32_t from, int32_t count) {
  if (!is_within(from, count, array->length())) return kDecline;
  return ~add_bytes<kWidth, Crc32>(~crc, array, from, count);
}

template <int kWidth>
OrDecline<int32_t> crc32c_of_bytes(int32_t crc, ByteArray* array, int32_t from, int32_t end) {
  if (from < 0 || from > end || end > array->length()) return kDecline;
  return add_bytes<kWidth, Crc32C>(crc, array, from, end - from);
}

template <int kWidth>
constexpr std::array kCrc32 = {bind_leaf<crc32_of_byte>("update"),
                               bind_leaf<crc32_of_bytes<kWidth>>("updateBytes0")};
template <int kWidth>
constexpr std::array kCrc32C = {bind_leaf<crc32c_of_bytes<kWidth>>("updateBytes")};

bool can_fold() { return uses_avx2() && __builtin_cpu_supports("pclmul"); }

}  // namespace

LeafTable crc32_leaves() { return can_fold() ? kCrc32<kAvx2> : kCrc32<kSse2>; }
LeafTable crc32c_leaves() { return can_fold() ? kCrc32C<kAvx2> : kCrc32C<kSse2>; }

}  // namespace cortado
