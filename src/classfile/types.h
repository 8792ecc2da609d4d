// The small value types that class files are described in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace cortado {

using Bytes = std::span<const uint8_t>;

enum class Bci : uint16_t {};      // Position in a method's bytecode.
enum class CpIndex : uint16_t {};  // Entry in a constant pool.

inline constexpr CpIndex kNoCpIndex{0};

constexpr uint16_t raw(Bci bci) { return static_cast<uint16_t>(bci); }
constexpr uint16_t raw(CpIndex index) { return static_cast<uint16_t>(index); }
constexpr uint16_t format_as(Bci bci) { return raw(bci); }
constexpr uint16_t format_as(CpIndex index) { return raw(index); }

// The primitive types are in the order of newarray's operand.
enum class BasicType : uint8_t {
  kBoolean,
  kChar,
  kFloat,
  kDouble,
  kByte,
  kShort,
  kInt,
  kLong,
  kReference,
  kVoid
};

inline constexpr size_t kBasicTypeCount = 10;

// `first` is the first character of a valid descriptor.
constexpr BasicType basic_type_of(char first) {
  switch (first) {
    case 'Z': return BasicType::kBoolean;
    case 'C': return BasicType::kChar;
    case 'F': return BasicType::kFloat;
    case 'D': return BasicType::kDouble;
    case 'B': return BasicType::kByte;
    case 'S': return BasicType::kShort;
    case 'I': return BasicType::kInt;
    case 'J': return BasicType::kLong;
    case 'V': return BasicType::kVoid;
    default: return BasicType::kReference;
  }
}

constexpr char descriptor_char(BasicType type) { return "ZCFDBSIJLV"[static_cast<size_t>(type)]; }

constexpr std::string_view java_name(BasicType type) {
  constexpr std::string_view kNames[] = {"boolean", "char", "float", "double",    "byte",
                                         "short",   "int",  "long",  "reference", "void"};
  return kNames[static_cast<size_t>(type)];
}

// Slots taken among the locals or on the operand stack.
constexpr uint32_t slot_count(BasicType type) {
  if (type == BasicType::kVoid) return 0;
  return type == BasicType::kLong || type == BasicType::kDouble ? 2 : 1;
}

// Bytes taken in an object or array, where references are compressed.
constexpr uint32_t size_in_bytes(BasicType type) {
  constexpr uint8_t kSizes[] = {1, 2, 4, 8, 1, 2, 4, 8, 4, 0};
  return kSizes[static_cast<size_t>(type)];
}

constexpr bool is_primitive(BasicType type) { return type < BasicType::kReference; }
constexpr bool is_floating_point(BasicType type) {
  return type == BasicType::kFloat || type == BasicType::kDouble;
}

// The type that a value has on the operand stack: int for everything narrower (JVMS 2.11.1).
constexpr BasicType computational_type(BasicType type) {
  return type != BasicType::kVoid && size_in_bytes(type) < 4 ? BasicType::kInt : type;
}

inline constexpr uint16_t kAccPublic = 0x0001;
inline constexpr uint16_t kAccPrivate = 0x0002;
inline constexpr uint16_t kAccProtected = 0x0004;
inline constexpr uint16_t kAccStatic = 0x0008;
inline constexpr uint16_t kAccFinal = 0x0010;
inline constexpr uint16_t kAccSuper = 0x0020;
inline constexpr uint16_t kAccSynchronized = 0x0020;
inline constexpr uint16_t kAccVolatile = 0x0040;
inline constexpr uint16_t kAccBridge = 0x0040;
inline constexpr uint16_t kAccTransient = 0x0080;
inline constexpr uint16_t kAccVarargs = 0x0080;
inline constexpr uint16_t kAccNative = 0x0100;
inline constexpr uint16_t kAccInterface = 0x0200;
inline constexpr uint16_t kAccAbstract = 0x0400;
inline constexpr uint16_t kAccStrict = 0x0800;
inline constexpr uint16_t kAccSynthetic = 0x1000;
inline constexpr uint16_t kAccAnnotation = 0x2000;
inline constexpr uint16_t kAccEnum = 0x4000;
inline constexpr uint16_t kAccModule = 0x8000;

struct AccessFlags {
  uint16_t bits = 0;

  constexpr bool has_any(uint16_t mask) const { return (bits & mask) != 0; }
  constexpr bool has_all(uint16_t mask) const { return (bits & mask) == mask; }
  constexpr bool operator==(const AccessFlags&) const = default;

  constexpr bool is_public() const { return has_any(kAccPublic); }
  constexpr bool is_private() const { return has_any(kAccPrivate); }
  constexpr bool is_protected() const { return has_any(kAccProtected); }
  constexpr bool is_package_private() const { return !has_any(kAccPublic | kAccPrivate | kAccProtected); }
  constexpr bool is_static() const { return has_any(kAccStatic); }
  constexpr bool is_final() const { return has_any(kAccFinal); }
  constexpr bool is_synchronized() const { return has_any(kAccSynchronized); }
  constexpr bool is_volatile() const { return has_any(kAccVolatile); }
  constexpr bool is_bridge() const { return has_any(kAccBridge); }
  constexpr bool is_transient() const { return has_any(kAccTransient); }
  constexpr bool is_varargs() const { return has_any(kAccVarargs); }
  constexpr bool is_native() const { return has_any(kAccNative); }
  constexpr bool is_interface() const { return has_any(kAccInterface); }
  constexpr bool is_abstract() const { return has_any(kAccAbstract); }
  constexpr bool is_synthetic() const { return has_any(kAccSynthetic); }
  constexpr bool is_annotation() const { return has_any(kAccAnnotation); }
  constexpr bool is_enum() const { return has_any(kAccEnum); }
};

// Major versions at which the format changed.
inline constexpr uint16_t kJava1Version = 45;
inline constexpr uint16_t kJava1_4Version = 48;
inline constexpr uint16_t kJava5Version = 49;
inline constexpr uint16_t kJava6Version = 50;
inline constexpr uint16_t kJava7Version = 51;
inline constexpr uint16_t kJava8Version = 52;
inline constexpr uint16_t kJava9Version = 53;
inline constexpr uint16_t kJava11Version = 55;
inline constexpr uint16_t kJava12Version = 56;
inline constexpr uint16_t kJava16Version = 60;
inline constexpr uint16_t kJava17Version = 61;

}  // namespace cortado
