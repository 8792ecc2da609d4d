// The templates that replace methods of Math, Integer, Long, Float and Double.

#include <bit>

#include "runtime/execution/intrinsics.h"
#include "tests/x86/template_fixture.h"

namespace cortado {
namespace {

template <typename T>
using Bits = std::make_unsigned_t<T>;

class Intrinsics : public TemplateTest {
 protected:
  template <typename R, typename... Operands>
  void check_method(const std::string& name, R (*expected)(Operands...)) {
    const std::string letters{kLetter<Operands>...};
    check({fmt::format("invokestatic java/lang/{}:({}){}", name, letters, kLetter<R>),
           letters + '>' + kLetter<R>,
           {choices<Operands>()...}},
          [&](Trial& trial) {
            [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
              trial.gives(expected(from_value<Operands>(trial[kIndex])...));
            }(std::index_sequence_for<Operands...>());
          });
  }

  template <typename T>
  void check_integers(const std::string& box) {
    check_method("Math.abs", +[](T a) { return wrapped<T>(a < 0 ? -__int128{a} : a); });
    check_method("Math.min", +[](T a, T b) { return a < b ? a : b; });
    check_method("Math.max", +[](T a, T b) { return a > b ? a : b; });
    check_method(
        box + ".rotateLeft", +[](T a, int32_t b) { return wrapped<T>(std::rotl<Bits<T>>(a, b & 63)); });
    check_method(
        box + ".rotateRight", +[](T a, int32_t b) { return wrapped<T>(std::rotr<Bits<T>>(a, b & 63)); });
    check_method(
        box + ".reverseBytes", +[](T a) {
          auto bytes = std::bit_cast<std::array<uint8_t, sizeof(T)>>(a);
          std::ranges::reverse(bytes);
          return std::bit_cast<T>(bytes);
        });
  }

  template <typename T>
  void check_bit_counts(const std::string& box) {
    check_method(box + ".bitCount", +[](T a) { return std::popcount<Bits<T>>(a); });
    check_method(box + ".numberOfLeadingZeros", +[](T a) { return std::countl_zero<Bits<T>>(a); });
    check_method(box + ".numberOfTrailingZeros", +[](T a) { return std::countr_zero<Bits<T>>(a); });
  }

  bool is_intrinsic(std::string_view holder, std::string_view name) {
    return intrinsic_for(method_of(holder, name)).has_value();
  }
};

TEMPLATE_TEST(Intrinsics, Integers, kAbs, kMin, kMax, kRotateLeft, kRotateRight, kReverseBytes,
              kMultiplyHigh) {
  check_integers<int32_t>("Integer");
  check_integers<int64_t>("Long");
  check_method(
      "Math.multiplyHigh", +[](int64_t a, int64_t b) { return wrapped<int64_t>(__int128{a} * b >> 64); });
}

TEMPLATE_TEST(Intrinsics, BitCounts, kBitCount, kLeadingZeros, kTrailingZeros) {
  if (!is_intrinsic("java/lang/Long", "numberOfLeadingZeros"))
    GTEST_SKIP() << "The processor lacks the instructions.";
  check_bit_counts<int32_t>("Integer");
  check_bit_counts<int64_t>("Long");
}

TEMPLATE_TEST(Intrinsics, Floats, kAbs, kSqrt) {
  check_method("Math.abs", +[](float a) { return std::fabs(a); });
  check_method("Math.abs", +[](double a) { return std::fabs(a); });
  check_method("Math.sqrt", +[](double a) { return std::sqrt(a); });
}

TEMPLATE_TEST(Intrinsics, FusedMultiplyAdd, kFma) {
  if (!is_intrinsic("java/lang/Math", "fma")) GTEST_SKIP() << "The processor lacks the instructions.";
  check_method("Math.fma", +[](float a, float b, float c) { return std::fma(a, b, c); });
  check_method("Math.fma", +[](double a, double b, double c) { return std::fma(a, b, c); });
}

TEMPLATE_TEST(Intrinsics, RawBits, kMove, kFromLong) {
  check_method("Float.floatToRawIntBits", +[](float a) { return std::bit_cast<int32_t>(a); });
  check_method("Float.intBitsToFloat", +[](int32_t a) { return std::bit_cast<float>(a); });
  check_method("Double.doubleToRawLongBits", +[](double a) { return std::bit_cast<int64_t>(a); });
  check_method("Double.longBitsToDouble", +[](int64_t a) { return std::bit_cast<double>(a); });
  for (const int64_t mask : {INT64_MAX, INT64_MIN, int64_t{-2}, int64_t{0xff}}) {
    check({"invokestatic java/lang/Double.doubleToRawLongBits:(D)J" + constant(mask) + "land",
           "D>J",
           {choices<double>()}},
          [&](Trial& trial) { trial.gives(trial[0].as_long() & mask); });
  }
}

}  // namespace
}  // namespace cortado
