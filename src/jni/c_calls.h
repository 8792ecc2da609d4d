// Calls a JNI function, given the Java arguments and the shape of its signature.
//
// The System V ABI (3.2.3) places integers and floating-point numbers independently of each other, and a
// callee ignores surplus arguments. So one C++ signature covers nearly all functions; libffi calls the rest.
#pragma once

#include <ffi.h>
#include <jni.h>

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "classfile/types.h"

namespace cortado {

// Shared by all methods of one shape, and never freed.
struct CallInterface {
  static constexpr size_t kIntegerRegisters = 6;
  static constexpr size_t kFloatRegisters = 8;

  // The shape has descriptor letters for the parameters that follow the JNIEnv*, and for the result.
  static CallInterface& of(std::string_view shape);
  explicit CallInterface(std::string_view shape);

  std::vector<BasicType> parameters;  // Without the JNIEnv*, and the receiver or class.
  size_t integer_count = 1;           // With those two. Pointers count as integers.
  size_t float_count = 0;
  std::vector<ffi_type*> ffi_types{&ffi_type_pointer};
  ffi_cif cif{};
};

// For at most `kIntegers` integers, and floating-point numbers that all fit in registers.
template <size_t kIntegers>
class DirectCall {
 public:
  static bool suits(const CallInterface& interface) {
    return interface.integer_count <= kIntegers && interface.float_count <= CallInterface::kFloatRegisters;
  }

  explicit DirectCall(JNIEnv* env) { add_integer(reinterpret_cast<uintptr_t>(env)); }

  void add_integer(uint64_t bits) { integers_[integer_count_++] = bits; }
  void add_float(uint64_t bits) { floats_[float_count_++] = std::bit_cast<double>(bits); }

  uint64_t run(void* function, CallInterface& /*interface*/, BasicType result_type) const {
    const Registers result =
        run(function, std::make_index_sequence<kIntegers>(), std::make_index_sequence<kFloats>());
    return is_floating_point(result_type) ? std::bit_cast<uint64_t>(result.xmm0) : result.rax;
  }

 private:
  static constexpr size_t kFloats = CallInterface::kFloatRegisters;

  struct Registers {
    uint64_t rax;
    double xmm0;
  };

  template <size_t... kInteger, size_t... kFloat>
  Registers run(void* function, std::index_sequence<kInteger...> /*integers*/,
                std::index_sequence<kFloat...> /*floats*/) const {
    return reinterpret_cast<Registers (*)(...)>(function)(integers_[kInteger]..., floats_[kFloat]...);
  }

  std::array<uint64_t, kIntegers> integers_{};
  std::array<double, kFloats> floats_{};
  size_t integer_count_ = 0;
  size_t float_count_ = 0;
};

// For any signature.
class FfiCall {
 public:
  explicit FfiCall(JNIEnv* env) { add_integer(reinterpret_cast<uintptr_t>(env)); }

  void add_integer(uint64_t bits) {
    values_[count_] = bits;
    addresses_[count_] = &values_[count_];
    ++count_;
  }
  void add_float(uint64_t bits) { add_integer(bits); }

  uint64_t run(void* function, CallInterface& interface, BasicType /*result_type*/) {
    uint64_t result = 0;
    ffi_call(&interface.cif, reinterpret_cast<void (*)()>(function), &result, addresses_.data());
    return result;
  }

 private:
  static constexpr size_t kCapacity = 2 + 255;  // JVMS 4.3.3.

  std::array<uint64_t, kCapacity> values_;
  std::array<void*, kCapacity> addresses_;
  size_t count_ = 0;
};

}  // namespace cortado
