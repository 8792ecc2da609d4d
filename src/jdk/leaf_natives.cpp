// Natives that libjava has too, but that are so small that a JNI call would be most of their cost.
#include <bit>
#include <cmath>

#include "jdk/bind_native.h"
#include "runtime/threads/monitors.h"

namespace cortado {
namespace {

template <typename To, typename From>
To same_bits(Thread& /*thread*/, From value) {
  return std::bit_cast<To>(value);
}

// IEEE 754 leaves the hardware no freedom, so this is the strict result.
double square_root(Thread& /*thread*/, double value) { return std::sqrt(value); }

Class* class_of_object(Thread& /*thread*/, Ref<Object> object) { return object->cls(); }

int32_t identity_hash_code(Thread& thread, Ref<Object> object) {
  return object ? identity_hash(thread, object) : 0;
}

bool has_lock_free_longs(Thread& /*thread*/) { return std::atomic<int64_t>::is_always_lock_free; }

}  // namespace

NativeTable float_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<same_bits<int32_t, float>>("floatToRawIntBits"),
      bind_native<same_bits<float, int32_t>>("intBitsToFloat"),
  };
  return kTable;
}

NativeTable double_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<same_bits<int64_t, double>>("doubleToRawLongBits"),
      bind_native<same_bits<double, int64_t>>("longBitsToDouble"),
  };
  return kTable;
}

NativeTable strict_math_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<square_root>("sqrt")};
  return kTable;
}

NativeTable object_class_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<class_of_object>("getClass")};
  return kTable;
}

NativeTable identity_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<identity_hash_code>("identityHashCode")};
  return kTable;
}

NativeTable atomic_long_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<has_lock_free_longs>("VMSupportsCS8")};
  return kTable;
}

}  // namespace cortado
