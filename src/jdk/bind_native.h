// Turns an ordinary function into a native method that the VM runs without JNI: the thread stays
// running, and no libffi call comes in between.
//
//   Result<Ref<Object>> allocate_instance(Thread& thread, Handle<Object> /*unsafe*/, Class* cls);
//
//   NativeTable unsafe_natives() {  // Declared by its row in natives.def.
//     static constexpr NativeMethod kTable[] = {bind_native<allocate_instance>("allocateInstance")};
//     return kTable;
//   }
//
// After the Thread& comes the receiver, if the method has one, and then its parameters. An object is
// a Handle<T>, a Ref<T> if the function never collects, or a Class* for a java.lang.Class. A boolean
// is a bool and a char a uint16_t. The result is any of those or void, in a Result if it can throw.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "object/class.h"
#include "object/value.h"
#include "runtime/threads/thread.h"
#include "support/result.h"

namespace cortado {

struct NativeMethod {
  std::string_view name;
  // The receiver, the parameters and the result as descriptor letters, with L for every reference.
  std::string_view shape;
  NativeInvoker invoker;
};
using NativeTable = std::span<const NativeMethod>;

#define NATIVES(class_name, table) NativeTable table();
#include "jdk/natives.def"
#undef NATIVES

namespace native_detail {

template <typename T>
inline constexpr char kLetter = 'L';
template <typename T>
inline constexpr char kLetter<Result<T>> = kLetter<T>;
// clang-format off
template <> inline constexpr char kLetter<void> = 'V';
template <> inline constexpr char kLetter<bool> = 'Z';
template <> inline constexpr char kLetter<uint8_t> = 'Z';
template <> inline constexpr char kLetter<int8_t> = 'B';
template <> inline constexpr char kLetter<uint16_t> = 'C';
template <> inline constexpr char kLetter<int16_t> = 'S';
template <> inline constexpr char kLetter<int32_t> = 'I';
template <> inline constexpr char kLetter<int64_t> = 'J';
template <> inline constexpr char kLetter<float> = 'F';
template <> inline constexpr char kLetter<double> = 'D';
// clang-format on

template <typename T>
T parameter(Thread& thread, Value value) {
  if constexpr (std::is_arithmetic_v<T>) {
    if constexpr (std::is_same_v<T, float>) return value.as_float();
    if constexpr (std::is_same_v<T, double>) return value.as_double();
    return static_cast<T>(value.as_long());
  } else if constexpr (std::is_same_v<T, Class*>) {
    // The caller's slot is dead, so only this handle may be keeping the class loaded.
    const Handle<Mirror> mirror = thread.root(value.as_ref<Mirror>());
    return mirror ? mirror->mirrored() : nullptr;
  } else {
    using Pointee = std::remove_pointer_t<decltype(std::declval<T>().operator->())>;
    if constexpr (std::is_same_v<T, Ref<Pointee>>) {
      return value.as_ref<Pointee>();
    } else {
      return thread.root(value.as_ref<Pointee>());
    }
  }
}

template <typename T>
Value to_value(T result) {
  if constexpr (std::is_pointer_v<T>) {
    return encode(result);
  } else {
    return result;
  }
}
template <typename T>
Value to_value(Handle<T> result) {
  return result.compressed();
}
inline Value to_value(Class* result) { return result != nullptr ? Value(*result->mirror_cell) : Value(); }
inline Value to_value(Result<void> /*result*/) { return {}; }
template <typename T>
Value to_value(Result<T> result) {
  return result.ok() ? to_value(std::move(result).value()) : Value();
}

template <auto kFunction>
struct Binding;

template <typename R, typename... Parameters, R (*kFunction)(Thread&, Parameters...)>
struct Binding<kFunction> {
  static constexpr char kShape[] = {kLetter<Parameters>..., kLetter<R>, '\0'};

  static Value invoke(Thread& thread, Method& /*method*/, const Value* arguments) {
    const HandleScope scope(thread);
    return call(thread, arguments, std::index_sequence_for<Parameters...>());
  }

  template <size_t... kIndex>
  static Value call(Thread& thread, [[maybe_unused]] const Value* arguments,
                    std::index_sequence<kIndex...> /*indices*/) {
    if constexpr (std::is_void_v<R>) {
      kFunction(thread, parameter<Parameters>(thread, arguments[kIndex])...);
      return {};
    } else {
      return to_value(kFunction(thread, parameter<Parameters>(thread, arguments[kIndex])...));
    }
  }
};

inline void do_nothing(Thread& /*thread*/) {}

}  // namespace native_detail

template <auto kFunction>
constexpr NativeMethod bind_native(std::string_view name) {
  using Binding = native_detail::Binding<kFunction>;
  return {name, Binding::kShape, &Binding::invoke};
}

// For a class whose natives are all in tables, so that it has none to register.
inline constexpr NativeMethod kNothingToRegister = bind_native<native_detail::do_nothing>("registerNatives");

}  // namespace cortado
