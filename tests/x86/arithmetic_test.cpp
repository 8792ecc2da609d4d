// Each arithmetic, conversion, comparison and branch template against a statement of it in C++.

#include <cmath>
#include <random>

#include "tests/x86/template_fixture.h"

namespace cortado {
namespace {

template <typename To, typename From>
To converted(From value) {
  if constexpr (std::is_integral_v<To> && !std::is_integral_v<From>) {
    if (std::isnan(value)) return 0;
    if (value >= -static_cast<From>(Limits<To>::min())) return Limits<To>::max();
    if (value <= static_cast<From>(Limits<To>::min())) return Limits<To>::min();
  }
  return static_cast<To>(value);
}

template <typename T>
int32_t compared(T a, T b, int32_t if_unordered) {
  return std::isunordered(a, b) ? if_unordered : (a > b) - (a < b);
}

class Arithmetic : public TemplateTest {
 protected:
  // `code` works on two operands, each of which comes as a slot and as a constant, in both tiers.
  template <typename R, typename A, typename B>
  void check(const std::string& code, R (*expected)(A, B), const std::vector<A>& lefts = edges<A>(),
             const std::vector<B>& rights = edges<B>()) {
    const std::string left_slot = fmt::format(" {}load 0 ", kPrefix<A>);
    const std::string right_slot = fmt::format(" {}load {} ", kPrefix<B>, sizeof(A) / 4);
    const auto run = [&](const std::string& operands, const std::vector<A>& as, const std::vector<B>& bs) {
      Method& method = assemble(fmt::format("({}{}){}", kLetter<A>, kLetter<B>, kLetter<R>),
                                operands + code + " " + kPrefix<R> + "return");
      for (const bool is_compiled : {false, true}) {
        if (is_compiled) compiled(method);
        for (const A a : as) {
          for (const B b : bs) {
            ASSERT_EQ(canonical(from_value<R>(call(method, {a, b}))), canonical(expected(a, b)))
                << operands << code << " of " << a << " and " << b << (is_compiled ? ", compiled" : "");
          }
        }
      }
    };
    run(left_slot + right_slot, lefts, rights);
    for (const B b : rights) run(left_slot + constant(b), lefts, {b});
    for (size_t i = 0; i < std::min(lefts.size(), edges<A>().size()); ++i) {
      const B b = rights[i * 5 % rights.size()];
      run(constant(lefts[i]) + right_slot, {lefts[i]}, rights);
      run(constant(lefts[i]) + constant(b), {lefts[i]}, {b});
    }
    check_placements(
        {code, {kLetter<A>, kLetter<B>, '>', kLetter<R>}, {choices(lefts), choices(rights)}},
        [&](Trial& trial) { trial.gives(expected(from_value<A>(trial[0]), from_value<B>(trial[1]))); });
  }

  // The second operand is dropped.
  template <typename R, typename A>
  void check_unary(const std::string& code, R (*expected)(A, int32_t)) {
    check("pop " + code, expected, edges<A>(), {0});
  }

  template <typename To, typename From>
  void check_conversion() {
    if constexpr (!std::is_same_v<To, From>) {
      check_unary({kPrefix<From>, '2', kPrefix<To>}, +[](From a, int32_t) { return converted<To>(a); });
    }
  }

  template <typename From>
  void check_conversions() {
    check_conversion<int32_t, From>();
    check_conversion<int64_t, From>();
    check_conversion<float, From>();
    check_conversion<double, From>();
  }

  // `test` and a condition's name make a branch. Its answer is that of comparing with zero.
  template <typename T, int32_t kIfUnordered>
  void check_branches(const std::string& test) {
    const auto branch = [&](const char* name) {
      return test + name + " yes iconst_0 goto join yes: iconst_1 join:";
    };
    check(branch("eq"), +[](T a, T b) -> int32_t { return compared(a, b, kIfUnordered) == 0; });
    check(branch("ne"), +[](T a, T b) -> int32_t { return compared(a, b, kIfUnordered) != 0; });
    check(branch("lt"), +[](T a, T b) -> int32_t { return compared(a, b, kIfUnordered) < 0; });
    check(branch("ge"), +[](T a, T b) -> int32_t { return compared(a, b, kIfUnordered) >= 0; });
    check(branch("gt"), +[](T a, T b) -> int32_t { return compared(a, b, kIfUnordered) > 0; });
    check(branch("le"), +[](T a, T b) -> int32_t { return compared(a, b, kIfUnordered) <= 0; });
  }

  template <typename T, int32_t kIfUnordered>
  void check_comparison(const std::string& code) {
    check(code, +[](T a, T b) { return compared(a, b, kIfUnordered); });
    check_branches<T, kIfUnordered>(code + " if");
  }

  template <typename T>
  void check_integers() {
    const std::string t(1, kPrefix<T>);
    using Unsigned = std::make_unsigned_t<T>;
    constexpr int kMask = 8 * sizeof(T) - 1;
    check(t + "add", +[](T a, T b) { return wrapped<T>(__int128{a} + b); });
    check(t + "sub", +[](T a, T b) { return wrapped<T>(__int128{a} - b); });
    check(t + "mul", +[](T a, T b) { return wrapped<T>(__int128{a} * b); });
    check(t + "and", +[](T a, T b) { return a & b; });
    check(t + "or", +[](T a, T b) { return a | b; });
    check(t + "xor", +[](T a, T b) { return a ^ b; });
    check(t + "shl", +[](T a, int32_t b) { return a << (b & kMask); });
    check(t + "shr", +[](T a, int32_t b) { return a >> (b & kMask); });
    check(
        t + "ushr", +[](T a, int32_t b) { return static_cast<T>(static_cast<Unsigned>(a) >> (b & kMask)); });
    check_unary(t + "neg", +[](T a, int32_t) { return wrapped<T>(-__int128{a}); });
  }

  template <typename T>
  void check_division() {
    std::mt19937_64 random(1);
    std::vector<T> dividends = edges<T>();
    std::vector<T> divisors = edges<T>();
    for (T small = -40; small <= 40; ++small) divisors.push_back(small);
    for (size_t bit = 0; bit < 8 * sizeof(T) - 1; ++bit) {
      dividends.push_back(static_cast<T>(random()) >> bit);
      divisors.insert(divisors.end(),
                      {dividends.back(), T{1} << bit, -(T{1} << bit), (T{1} << bit) + 1, (T{1} << bit) - 1});
    }
    std::erase(divisors, 0);
    const std::string t(1, kPrefix<T>);
    check(t + "div", +[](T a, T b) { return wrapped<T>(__int128{a} / b); }, dividends, divisors);
    check(t + "rem", +[](T a, T b) { return wrapped<T>(__int128{a} % b); }, dividends, divisors);
  }

  template <typename T>
  void check_floats() {
    const std::string t(1, kPrefix<T>);
    check(t + "add", +[](T a, T b) { return a + b; });
    check(t + "sub", +[](T a, T b) { return a - b; });
    check(t + "mul", +[](T a, T b) { return a * b; });
    check(t + "div", +[](T a, T b) { return a / b; });
    check(t + "rem", +[](T a, T b) { return std::fmod(a, b); });
    check_unary(t + "neg", +[](T a, int32_t) { return -a; });
    check_comparison<T, -1>(t + "cmpl");
    check_comparison<T, 1>(t + "cmpg");
  }
};

TEMPLATE_TEST(Arithmetic, Ints, kAdd, kSub, kMul, kAnd, kOr, kXor, kShl, kShr, kUshr, kNeg) {
  check_integers<int32_t>();
}
TEMPLATE_TEST(Arithmetic, Longs, kAdd, kSub, kMul, kAnd, kOr, kXor, kShl, kShr, kUshr, kNeg) {
  check_integers<int64_t>();
}
TEMPLATE_TEST(Arithmetic, IntDivision, kDiv, kRem) { check_division<int32_t>(); }
TEMPLATE_TEST(Arithmetic, LongDivision, kDiv, kRem) { check_division<int64_t>(); }
TEMPLATE_TEST(Arithmetic, Floats, kAdd, kSub, kMul, kDiv, kRem, kNeg, kCompare, kBranch) {
  check_floats<float>();
}
TEMPLATE_TEST(Arithmetic, Doubles, kAdd, kSub, kMul, kDiv, kRem, kNeg, kCompare, kBranch) {
  check_floats<double>();
}
TEMPLATE_TEST(Arithmetic, IntBranches, kBranch, kGoto) { check_branches<int32_t, 0>("if_icmp"); }
TEMPLATE_TEST(Arithmetic, LongComparisons, kCompare, kBranch) { check_comparison<int64_t, 0>("lcmp"); }

TEMPLATE_TEST(Arithmetic, Conversions, kFromInt, kFromLong, kFromFloat, kFromDouble) {
  check_conversions<int32_t>();
  check_conversions<int64_t>();
  check_conversions<float>();
  check_conversions<double>();
  check_unary("i2b", +[](int32_t a, int32_t) { return ((a & 0xff) ^ 0x80) - 0x80; });
  check_unary("i2s", +[](int32_t a, int32_t) { return ((a & 0xffff) ^ 0x8000) - 0x8000; });
  check_unary("i2c", +[](int32_t a, int32_t) { return a & 0xffff; });
}

TEST_F(Arithmetic, DivisionByZeroThrows) {
  for (const char* code : {"iload_0 iload_0 idiv", "iload_0 iconst_0 irem", "lconst_1 lconst_0 ldiv l2i",
                           "lconst_1 iload_0 i2l lrem l2i"}) {
    Method& method = assemble("(I)I", std::string(code) + " ireturn");
    EXPECT_EQ(thrown_by(method, {0}), "java.lang.ArithmeticException: / by zero") << code;
    EXPECT_EQ(thrown_by(compiled(method), {0}), "java.lang.ArithmeticException: / by zero") << code;
  }
}

}  // namespace
}  // namespace cortado
