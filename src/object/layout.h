// Where things are inside an object. C++ and machine code both take their offsets from here.
//
// The 8-byte header, from its lowest bit:
//
//   | lock 2 | self-forwarded 1 | age 4 | identity hash 31 | class address / 64, 26 |
//
// Classes are 64-byte aligned in the low 2 GiB, so masking the upper half yields the class.
#pragma once

#include <cstddef>
#include <cstdint>

#include "classfile/types.h"

namespace cortado {

// A compressed reference: the object's distance from the heap's base, in units of 8 bytes.
// Fields, frame slots, registers and roots all hold references in this form.
enum class HeapRef : uint32_t { kNull = 0 };

// Distance from the start of an object.
enum class ByteOffset : int32_t {};

inline constexpr int kRefShift = 3;
inline constexpr size_t kObjectAlignment = size_t{1} << kRefShift;
inline constexpr size_t kMaxHeapSpan = size_t{1} << (32 + kRefShift);
inline constexpr size_t kClassAlignment = 64;

struct Header {
  static constexpr uint64_t kLockMask = 3;
  static constexpr uint64_t kUnlocked = 0;
  static constexpr uint64_t kThinLocked = 1;  // The owner has the object on its lock stack.
  static constexpr uint64_t kInflated = 2;    // The monitor is in the side table.
  static constexpr uint64_t kForwarded = 3;   // Only during a collection.
  static constexpr uint64_t kSelfForwarded = 4;
  static constexpr int kAgeShift = 3;
  static constexpr uint64_t kMaxAge = 15;
  static constexpr int kHashShift = 7;
  static constexpr uint64_t kHashMask = 0x7fffffff;  // Zero: no hash yet.
  static constexpr ByteOffset kClassWord{4};
  static constexpr uint32_t kClassMask = ~static_cast<uint32_t>(kClassAlignment - 1);
  static constexpr size_t kSize = 8;
};

struct ArrayLayout {
  static constexpr ByteOffset kLength{8};
  static constexpr int32_t kMaxLength = INT32_MAX - 2;

  // Bytes start at 16 too, because the library makes atomic long accesses to views of byte arrays.
  // So do booleans, which share their bytecodes.
  static constexpr ByteOffset elements(BasicType type) {
    const bool wide = type == BasicType::kLong || type == BasicType::kDouble || type == BasicType::kByte ||
                      type == BasicType::kBoolean;
    return ByteOffset{wide ? 16 : 12};
  }
};

// Fields that the VM adds to library classes come first, so their offsets are known before boot.
struct MirrorLayout {
  static constexpr ByteOffset kClass{8};  // int: address of the Class. Primitive types have one too.
};
struct MemberNameLayout {
  static constexpr ByteOffset kTarget{8};  // int: address of the Method.
  static constexpr ByteOffset kIndex{12};  // int: vtable index, InterfaceSelector address or field offset.
};

// One byte covers 512 bytes of heap. The table lies just below the heap's base, so that one
// register addresses both.
struct CardLayout {
  static constexpr int kShift = 9;
  static constexpr uint8_t kClean = 0;
  static constexpr uint8_t kDirty = 1;
  static constexpr size_t kTableSize = kMaxHeapSpan >> kShift;
};

}  // namespace cortado
