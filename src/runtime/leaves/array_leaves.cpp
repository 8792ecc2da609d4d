// Filling, comparing, hashing and resizing arrays: java.util.Arrays and its helper ArraysSupport.
#include <bit>
#include <tuple>

#include "runtime/heap/allocation.h"
#include "runtime/leaves/array_loops.h"
#include "runtime/leaves/bind_leaf.h"
#include "runtime/leaves/copy_array.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

using BooleanArray = PrimitiveArray<bool, BasicType::kBoolean>;
using ShortArray = PrimitiveArray<int16_t, BasicType::kShort>;
using FloatArray = PrimitiveArray<float, BasicType::kFloat>;
using DoubleArray = PrimitiveArray<double, BasicType::kDouble>;

template <typename T>
using BitsOf =
    std::tuple_element_t<std::countr_zero(sizeof(T)), std::tuple<uint8_t, uint16_t, uint32_t, uint64_t>>;

template <typename A>
auto* bits_of(A* array) {
  return reinterpret_cast<BitsOf<typename A::Element>*>(array->elements().data());
}

bool is_range_of(Array* array, int32_t from, int32_t end) {
  return from >= 0 && from <= end && end <= array->length();
}

template <int kWidth, typename A>
OrDecline<Done> fill_range(A* array, int32_t from, int32_t end, typename A::Element value) {
  if (!is_range_of(array, from, end)) return kDecline;
  fill_elements<kWidth>(bits_of(array) + from, end - from, std::bit_cast<BitsOf<decltype(value)>>(value));
  return Done{};
}

template <int kWidth, typename A>
OrDecline<Done> fill(A* array, typename A::Element value) {
  return fill_range<kWidth>(array, 0, array->length(), value);
}

template <int kWidth>
OrDecline<Done> fill_object_range(ObjectArray* array, int32_t from, int32_t end, Nullable<Object> value) {
  if (!is_range_of(array, from, end)) return kDecline;
  if (value.pointer != nullptr && !value.pointer->cls()->is_subtype_of(*array->cls()->component))
    return kDecline;
  HeapRef* slots = array->slots() + from;
  fill_elements<kWidth>(reinterpret_cast<uint32_t*>(slots), end - from,
                        static_cast<uint32_t>(encode(value.pointer)));
  if (value.pointer != nullptr) dirty_cards(slots, end - from);
  return Done{};
}

template <int kWidth>
OrDecline<Done> fill_objects(ObjectArray* array, Nullable<Object> value) {
  return fill_object_range<kWidth>(array, 0, array->length(), value);
}

template <int kWidth, typename A>
int32_t hash(Nullable<A> array) {
  if (array.pointer == nullptr) return 0;
  return polynomial_hash<kWidth>(1, array.pointer->elements().data(), array.pointer->length());
}

template <int kWidth, typename A>
OrDecline<int32_t> mismatch_from(A* left, int32_t left_from, A* right, int32_t right_from, int32_t count) {
  if (!is_within(left_from, count, left->length()) || !is_within(right_from, count, right->length()))
    return kDecline;
  const int32_t at = first_difference<kWidth>(bits_of(left) + left_from, bits_of(right) + right_from, count);
  return at < count ? at : -1;
}

template <int kWidth, typename A>
OrDecline<int32_t> mismatch(A* left, A* right, int32_t count) {
  return mismatch_from<kWidth>(left, 0, right, 0, count);
}

template <int kWidth>
OrDecline<ObjectArray*> copy_of_range(ObjectArray* original, int32_t from, int32_t end, Class* type) {
  if (type->shape != Shape::kObjectArray || from < 0 || from > end || from > original->length())
    return kDecline;
  Array* copy = try_new_array(*Thread::current(), *type, end - from).get();
  if (copy == nullptr) return kDecline;
  const int32_t count = std::min(end, original->length()) - from;
  if (copy_array<kWidth>(original, from, copy, 0, count) != CopyOutcome::kCopied) return kDecline;
  return static_cast<ObjectArray*>(copy);
}

template <int kWidth>
OrDecline<ObjectArray*> copy_of(ObjectArray* original, int32_t length, Class* type) {
  return copy_of_range<kWidth>(original, 0, length, type);
}

template <int kWidth, typename... Primitive>
constexpr std::array kArraysOf = {
    bind_leaf<copy_of<kWidth>, kWidth>("copyOf"),
    bind_leaf<copy_of_range<kWidth>, kWidth>("copyOfRange"),
    bind_leaf<fill_objects<kWidth>, kWidth>("fill"),
    bind_leaf<fill_object_range<kWidth>, kWidth>("fill"),
    bind_leaf<fill<kWidth, Primitive>, kWidth>("fill")...,
    bind_leaf<fill_range<kWidth, Primitive>, kWidth>("fill")...,
    bind_leaf<hash<kWidth, ByteArray>, kWidth>("hashCode"),
    bind_leaf<hash<kWidth, CharArray>, kWidth>("hashCode"),
    bind_leaf<hash<kWidth, ShortArray>, kWidth>("hashCode"),
    bind_leaf<hash<kWidth, IntArray>, kWidth>("hashCode"),
};
template <int kWidth>
constexpr LeafTable kArrays = kArraysOf<kWidth, BooleanArray, ByteArray, CharArray, ShortArray, IntArray,
                                        LongArray, FloatArray, DoubleArray>;

// Not for floating point, where NaNs of different bits count as equal.
template <int kWidth, typename... Integral>
constexpr std::array kMismatchesOf = {
    bind_leaf<mismatch<kWidth, Integral>, kWidth>("mismatch")...,
    bind_leaf<mismatch_from<kWidth, Integral>, kWidth>("mismatch")...,
};
template <int kWidth>
constexpr LeafTable kMismatches =
    kMismatchesOf<kWidth, BooleanArray, ByteArray, CharArray, ShortArray, IntArray, LongArray>;

}  // namespace

LeafTable arrays_leaves() { return uses_avx2() ? kArrays<kAvx2> : kArrays<kSse2>; }
LeafTable arrays_support_leaves() { return uses_avx2() ? kMismatches<kAvx2> : kMismatches<kSse2>; }

}  // namespace cortado
