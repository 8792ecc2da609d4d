// Rounding, and the functions of StrictMath that libjava implements.
#include <dlfcn.h>

#include <cmath>
#include <string>

#include "runtime/leaves/bind_leaf.h"
#include "support/check.h"
#include "support/fatal_errors.h"

namespace cortado {
namespace {

// Each is one instruction in the AVX2 form.
double round_down(double value) { return std::floor(value); }
double round_up(double value) { return std::ceil(value); }
double round_to_even(double value) { return std::rint(value); }

// A string as a template argument.
template <size_t kSize>
struct Name {
  constexpr Name(const char (&literal)[kSize]) { std::copy_n(literal, kSize, text); }
  char text[kSize]{};
};

[[gnu::noinline]] void* find_strict_function(const char* name) {
  void* library = dlopen("libjava.so", RTLD_LAZY | RTLD_NOLOAD);
  void* function = library != nullptr
                       ? dlsym(library, (std::string("Java_java_lang_StrictMath_") + name).c_str())
                       : nullptr;
  if (function == nullptr) give_up("libjava lacks StrictMath.{}", name);
  return function;
}

// Calls the very JNI function, so the bits are StrictMath's. None of them uses its JNIEnv or class.
template <Name kName, typename... Doubles>
double call_libjava(Doubles... operands) {
  static void* const function = find_strict_function(kName.text);
  return reinterpret_cast<double (*)(void*, void*, Doubles...)>(function)(nullptr, nullptr, operands...);
}

template <Name kName>
constexpr Leaf kUnary = bind_leaf<call_libjava<kName, double>>(kName.text);
template <Name kName>
constexpr Leaf kBinary = bind_leaf<call_libjava<kName, double, double>>(kName.text);

// Math hands all of these on to StrictMath.
template <int kWidth>
constexpr std::array kStrictMath = {
    bind_leaf<round_down, kWidth>("floor"),
    bind_leaf<round_up, kWidth>("ceil"),
    bind_leaf<round_to_even, kWidth>("rint"),
    kUnary<"sin">,
    kUnary<"cos">,
    kUnary<"tan">,
    kUnary<"asin">,
    kUnary<"acos">,
    kUnary<"atan">,
    kUnary<"sinh">,
    kUnary<"cosh">,
    kUnary<"tanh">,
    kUnary<"log">,
    kUnary<"log10">,
    kUnary<"log1p">,
    kUnary<"expm1">,
    kBinary<"atan2">,
    kBinary<"IEEEremainder">,
};

}  // namespace

LeafTable strict_math_leaves() { return uses_avx2() ? kStrictMath<kAvx2> : kStrictMath<kSse2>; }

}  // namespace cortado
