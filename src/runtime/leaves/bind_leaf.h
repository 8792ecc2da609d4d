// Turns an ordinary function into a leaf, and derives the method's descriptor from its types.
//
//   template <int kWidth>
//   OrDecline<bool> has_negatives(ByteArray* bytes, int32_t from, int32_t count);
//
//   bind_leaf<has_negatives<kWidth>, kWidth>("hasNegatives")
//
// A null argument makes the leaf decline, unless the parameter is Nullable. A Class* stands for a
// java.lang.Class, a boolean is a bool and a char a uint16_t. A receiver is marked as This.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "object/class.h"
#include "runtime/leaves/leaves.h"
#include "runtime/leaves/vectors.h"

namespace cortado {

struct Leaf {
  std::string_view name;
  std::string_view descriptor;
  LeafFunction function;
};
using LeafTable = std::span<const Leaf>;

#define LEAVES(class_name, table) LeafTable table();
#include "runtime/leaves/leaves.def"
#undef LEAVES

template <typename T>
using OrDecline = std::optional<T>;
inline constexpr std::nullopt_t kDecline = std::nullopt;

// The result of a void method.
struct Done {};

template <typename T>
struct This {
  T* operator->() const { return pointer; }
  T* pointer;
};

template <typename T>
struct Nullable {
  T* pointer;
};

// Whether `count` elements from `from` on lie within `length`.
inline bool is_within(int32_t from, int32_t count, size_t length) {
  return uint64_t{static_cast<uint32_t>(from)} + static_cast<uint32_t>(count) <= length;
}

namespace leaf_detail {

template <BasicType kType>
inline constexpr char kArrayDescriptor[] = {'[', descriptor_char(kType), '\0'};

// clang-format off
template <typename T> inline constexpr const char* kSpelling = nullptr;
template <> inline constexpr const char* kSpelling<Done> = "V";
template <> inline constexpr const char* kSpelling<bool> = "Z";
template <> inline constexpr const char* kSpelling<int8_t> = "B";
template <> inline constexpr const char* kSpelling<uint16_t> = "C";
template <> inline constexpr const char* kSpelling<int16_t> = "S";
template <> inline constexpr const char* kSpelling<int32_t> = "I";
template <> inline constexpr const char* kSpelling<int64_t> = "J";
template <> inline constexpr const char* kSpelling<float> = "F";
template <> inline constexpr const char* kSpelling<double> = "D";
template <> inline constexpr const char* kSpelling<Object*> = "Ljava/lang/Object;";
template <> inline constexpr const char* kSpelling<String*> = "Ljava/lang/String;";
template <> inline constexpr const char* kSpelling<Class*> = "Ljava/lang/Class;";
template <> inline constexpr const char* kSpelling<ObjectArray*> = "[Ljava/lang/Object;";
template <typename T, BasicType kType> inline constexpr const char* kSpelling<PrimitiveArray<T, kType>*> = kArrayDescriptor<kType>;
template <typename T> inline constexpr const char* kSpelling<This<T>> = "";
template <typename T> inline constexpr const char* kSpelling<Nullable<T>> = kSpelling<T*>;
template <typename T> inline constexpr const char* kSpelling<OrDecline<T>> = kSpelling<T>;
// clang-format on

template <typename T>
T parameter(Value value) {
  if constexpr (std::is_same_v<T, float>) {
    return value.as_float();
  } else if constexpr (std::is_same_v<T, double>) {
    return value.as_double();
  } else if constexpr (std::is_same_v<T, int64_t>) {
    return value.as_long();
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(value.as_int());
  } else if constexpr (std::is_same_v<T, Class*>) {
    return parameter<Mirror*>(value)->mirrored();
  } else if constexpr (std::is_pointer_v<T>) {
    return static_cast<T>(decode_non_null(value.as_heap_ref()));
  } else if constexpr (std::is_same_v<T, Nullable<std::remove_pointer_t<decltype(T::pointer)>>>) {
    return {value.as_heap_ref() != HeapRef::kNull ? parameter<decltype(T::pointer)>(value) : nullptr};
  } else {
    return {parameter<decltype(T::pointer)>(value)};
  }
}

inline constexpr LeafResult kDeclined{};

template <typename T>
LeafResult to_result(T value) {
  if constexpr (std::is_same_v<T, Done>) {
    return {Value(), 1};
  } else if constexpr (std::is_same_v<T, Class*>) {
    return {value != nullptr ? *value->mirror_cell : HeapRef::kNull, 1};
  } else if constexpr (std::is_pointer_v<T>) {
    return {encode(value), 1};
  } else {
    return {value, 1};
  }
}
template <typename T>
LeafResult to_result(OrDecline<T> value) {
  return value ? to_result(*value) : kDeclined;
}

template <auto kFunction>
struct Binding;

template <typename R, typename... Parameters, R (*kFunction)(Parameters...)>
struct Binding<kFunction> {
  static constexpr std::string_view kParts[] = {"(", kSpelling<Parameters>..., ")", kSpelling<R>};
  static constexpr auto kDescriptor = [] {
    std::array<char, (std::string_view(kSpelling<Parameters>).size() + ... + 2) + std::end(kParts)[-1].size()>
        text{};
    char* end = text.data();
    for (const std::string_view part : kParts) end = std::copy(part.begin(), part.end(), end);
    return text;
  }();

  template <size_t... kIndex>
  static LeafResult call([[maybe_unused]] const Value* arguments,
                         std::index_sequence<kIndex...> /*indices*/) {
    if (((std::is_pointer_v<Parameters> && arguments[kIndex].as_heap_ref() == HeapRef::kNull) || ...)) {
      return kDeclined;
    }
    return to_result(kFunction(parameter<Parameters>(arguments[kIndex])...));
  }

  [[gnu::flatten]] static LeafResult enter(const Value* arguments) {
    return call(arguments, std::index_sequence_for<Parameters...>());
  }
  [[gnu::flatten, gnu::target("avx2")]] static LeafResult enter_with_avx2(const Value* arguments) {
    return call(arguments, std::index_sequence_for<Parameters...>());
  }
};

}  // namespace leaf_detail

template <auto kFunction, int kWidth = kSse2>
constexpr Leaf bind_leaf(std::string_view name) {
  using Binding = leaf_detail::Binding<kFunction>;
  const std::string_view descriptor(Binding::kDescriptor.data(), Binding::kDescriptor.size());
  if constexpr (kWidth == kAvx2) {
    return {name, descriptor, &Binding::enter_with_avx2};
  } else {
    return {name, descriptor, &Binding::enter};
  }
}

}  // namespace cortado
