// The multiplications of java.math.BigInteger, on 64-bit limbs.
//
// The library keeps ints, the most significant first. Limbs are the other way round, and take a
// quarter of the multiplications.
#include <vector>

#include "runtime/heap/allocation.h"
#include "runtime/leaves/bind_leaf.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

using Limbs = std::span<uint64_t>;
using DoubleLimb = unsigned __int128;

size_t limbs_for(size_t ints) { return (ints + 1) / 2; }

// Zeroed, and good until the thread's next call.
Limbs scratch_limbs(size_t count) {
  thread_local std::vector<uint64_t> scratch;
  scratch.assign(count, 0);
  return scratch;
}

// Takes its room from the front of `room`.
Limbs read_limbs(IntArray* array, size_t count, Limbs& room) {
  const Limbs limbs = room.first(limbs_for(count));
  room = room.subspan(limbs.size());
  const auto* end = reinterpret_cast<const uint32_t*>(array->elements().data()) + count;
  for (size_t i = 0; i < count / 2; ++i, end -= 2) limbs[i] = uint64_t{end[-2]} << 32 | end[-1];
  if (count % 2 != 0) limbs.back() = end[-1];
  return limbs;
}

void write_ints(IntArray* array, size_t count, Limbs limbs) {
  int32_t* ints = array->elements().data();
  for (size_t i = 0; i < count; ++i) ints[count - 1 - i] = static_cast<int32_t>(limbs[i / 2] >> (i % 2 * 32));
}

// sum += row * factor, over the length of `row`. Returns the carry.
uint64_t add_multiple(uint64_t* sum, Limbs row, uint64_t factor) {
  uint64_t carry = 0;
#pragma GCC unroll 4
  for (const uint64_t limb : row) {
    // The compiler keeps halves in registers, but spills 128-bit sums.
    const DoubleLimb product = DoubleLimb{limb} * factor;
    auto low = static_cast<uint64_t>(product);
    auto high = static_cast<uint64_t>(product >> 64);
    high += __builtin_add_overflow(low, *sum, &low) ? 1 : 0;
    high += __builtin_add_overflow(low, carry, &low) ? 1 : 0;
    *sum++ = low;
    carry = high;
  }
  return carry;
}

// `product` starts as zero.
void multiply_limbs(Limbs product, Limbs left, Limbs right) {
  if (left.size() < right.size()) std::swap(left, right);
  for (size_t i = 0; i < right.size(); ++i)
    product[i + left.size()] = add_multiple(&product[i], left, right[i]);
}

// Clears the lower half of `value` by adding multiples of the modulus, and leaves the upper half
// below the modulus. `inverse` is -1 / modulus, modulo 2^64.
void montgomery_reduce(Limbs value, Limbs modulus, uint64_t inverse) {
  const Limbs upper = value.subspan(modulus.size(), modulus.size());
  uint64_t overflow = 0;
  for (size_t i = 0; i < modulus.size(); ++i) {
    const uint64_t carry = add_multiple(&value[i], modulus, value[i] * inverse);
    const DoubleLimb sum = DoubleLimb{upper[i]} + carry + overflow;
    upper[i] = static_cast<uint64_t>(sum);
    overflow = static_cast<uint64_t>(sum >> 64);
  }
  while (overflow != 0 ||
         !std::lexicographical_compare(upper.rbegin(), upper.rend(), modulus.rbegin(), modulus.rend())) {
    uint64_t borrow = 0;
    for (size_t i = 0; i < modulus.size(); ++i) {
      const DoubleLimb difference = DoubleLimb{upper[i]} - modulus[i] - borrow;
      upper[i] = static_cast<uint64_t>(difference);
      borrow = static_cast<uint64_t>(difference >> 127);
    }
    overflow -= borrow;
  }
}

bool holds(IntArray* array, int32_t count) { return count > 0 && count <= array->length(); }

// The array that the caller offers if it is long enough, or else a new one. Null if that would collect.
IntArray* room_for(size_t count, IntArray* offered) {
  if (offered != nullptr && offered->elements().size() >= count) return offered;
  const auto length = static_cast<int32_t>(count);
  return try_new_array(*Thread::current(), primitive_array_class(BasicType::kInt), length)
      .as<IntArray>()
      .get();
}

OrDecline<IntArray*> multiply(IntArray* left, int32_t left_count, IntArray* right, int32_t right_count,
                              Nullable<IntArray> offered) {
  if (!holds(left, left_count) || !holds(right, right_count)) return kDecline;
  const size_t count = static_cast<size_t>(left_count) + right_count;
  IntArray* result = room_for(count, offered.pointer);
  if (result == nullptr || result == left || result == right) return kDecline;
  Limbs room = scratch_limbs(2 * (limbs_for(left_count) + limbs_for(right_count)));
  const Limbs left_limbs = read_limbs(left, left_count, room);
  const Limbs right_limbs = read_limbs(right, right_count, room);
  multiply_limbs(room, left_limbs, right_limbs);
  write_ints(result, count, room);
  return result;
}

OrDecline<IntArray*> square(IntArray* value, int32_t count, IntArray* result, int32_t result_count) {
  if (result_count != int64_t{2} * count || result->length() != result_count) return kDecline;
  return multiply(value, count, value, count, {result});
}

OrDecline<IntArray*> montgomery_multiply(IntArray* left, IntArray* right, IntArray* modulus, int32_t count,
                                         int64_t inverse, Nullable<IntArray> offered) {
  if (!holds(left, count) || !holds(right, count) || !holds(modulus, count) || count % 2 != 0)
    return kDecline;
  const size_t result_count = size_t{2} * count;
  IntArray* result = room_for(result_count, offered.pointer);
  if (result == nullptr || result->elements().size() != result_count) return kDecline;
  if (result == left || result == right || result == modulus) return kDecline;
  Limbs room = scratch_limbs(3 * limbs_for(count) + limbs_for(result_count));
  const Limbs left_limbs = read_limbs(left, count, room);
  const Limbs right_limbs = read_limbs(right, count, room);
  const Limbs modulus_limbs = read_limbs(modulus, count, room);
  if (modulus_limbs[0] * inverse != UINT64_MAX) return kDecline;
  multiply_limbs(room, left_limbs, right_limbs);
  montgomery_reduce(room, modulus_limbs, inverse);
  write_ints(result, result_count, room);
  return result;
}

OrDecline<IntArray*> montgomery_square(IntArray* value, IntArray* modulus, int32_t count, int64_t inverse,
                                       Nullable<IntArray> offered) {
  return montgomery_multiply(value, value, modulus, count, inverse, offered);
}

constexpr std::array kBigInteger = {
    bind_leaf<multiply>("implMultiplyToLen"),
    bind_leaf<square>("implSquareToLen"),
    bind_leaf<montgomery_multiply>("implMontgomeryMultiply"),
    bind_leaf<montgomery_square>("implMontgomerySquare"),
};

}  // namespace

LeafTable big_integer_leaves() { return kBigInteger; }

}  // namespace cortado
