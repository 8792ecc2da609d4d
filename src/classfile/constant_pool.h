// A class file's constant pool (JVMS 4.4), without any state of resolution.
//
// Most text in a pool is never asked for, so a Utf8 entry is interned at its first use.
//
// Invariant: the parser has checked every reference between entries. An index from elsewhere, such
//            as unverified bytecode, must pass has() before it is given to a typed accessor.
// Threads:   any thread may read; racing threads intern the same symbol.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "classfile/types.h"
#include "support/check.h"
#include "support/symbol.h"

namespace cortado {

enum class CpTag : uint8_t {
  kInvalid = 0,  // Index zero, and the index after a long or a double.
  kUtf8 = 1,
  kInteger = 3,
  kFloat = 4,
  kLong = 5,
  kDouble = 6,
  kClass = 7,
  kString = 8,
  kFieldref = 9,
  kMethodref = 10,
  kInterfaceMethodref = 11,
  kNameAndType = 12,
  kMethodHandle = 15,
  kMethodType = 16,
  kDynamic = 17,
  kInvokeDynamic = 18,
  kModule = 19,
  kPackage = 20,
};

// What a method handle does with its member (JVMS 5.4.3.5).
enum class ReferenceKind : uint8_t {
  kGetField = 1,
  kGetStatic,
  kPutField,
  kPutStatic,
  kInvokeVirtual,
  kInvokeStatic,
  kInvokeSpecial,
  kNewInvokeSpecial,
  kInvokeInterface,
};

struct NameAndType {
  Symbol name;
  Symbol descriptor;
};

struct MemberRef {
  CpIndex holder;  // A Class entry.
  Symbol name;
  Symbol descriptor;
};

struct MethodHandleRef {
  ReferenceKind kind;
  CpIndex member;
};

struct DynamicRef {
  uint16_t bootstrap_index;  // Into ClassFile::bootstrap_methods.
  Symbol name;
  Symbol descriptor;
};

// A cheap view: copies share the entries.
class ConstantPool {
 public:
  ConstantPool() = default;
  ConstantPool(std::span<const CpTag> tags, uint64_t* entries, SymbolOwner& symbols)
      : tags_(tags), entries_(entries), symbols_(&symbols) {}

  // An entry is the bits of a number, two packed items, or text that is not interned yet.
  static uint64_t pack(uint16_t first, uint16_t second) { return first | uint64_t{second} << 16; }
  static uint64_t pack_text(const uint8_t* length_and_text) {
    return reinterpret_cast<uintptr_t>(length_and_text) | kNotInterned;
  }

  // One more than the largest index.
  uint16_t size() const { return static_cast<uint16_t>(tags_.size()); }
  // kInvalid for an index outside the pool.
  CpTag tag(CpIndex index) const { return raw(index) < tags_.size() ? tags_[raw(index)] : CpTag::kInvalid; }
  bool has(CpIndex index, CpTag expected) const { return tag(index) == expected; }

  // Whether ldc or a bootstrap argument may name the entry.
  bool is_loadable(CpIndex index) const;

  Symbol utf8(CpIndex index) const {
    const uint64_t word = text_word(index);
    return (word & kNotInterned) != 0 ? intern(index) : std::bit_cast<Symbol>(word);
  }
  // The same text without interning it; not NUL-terminated.
  std::string_view utf8_text(CpIndex index) const;

  int32_t int_value(CpIndex index) const { return static_cast<int32_t>(entry(index, CpTag::kInteger)); }
  int64_t long_value(CpIndex index) const { return static_cast<int64_t>(entry(index, CpTag::kLong)); }
  float float_value(CpIndex index) const {
    return std::bit_cast<float>(static_cast<uint32_t>(entry(index, CpTag::kFloat)));
  }
  double double_value(CpIndex index) const { return std::bit_cast<double>(entry(index, CpTag::kDouble)); }
  // The bits of a number of any of those four kinds, zero-extended.
  uint64_t number_bits(CpIndex index) const { return entries_[raw(index)]; }

  Symbol class_name(CpIndex index) const { return utf8(first_item(index, CpTag::kClass)); }
  Symbol string(CpIndex index) const { return utf8(first_item(index, CpTag::kString)); }
  std::string_view string_text(CpIndex index) const { return utf8_text(first_item(index, CpTag::kString)); }
  Symbol method_type(CpIndex index) const { return utf8(first_item(index, CpTag::kMethodType)); }

  NameAndType name_and_type(CpIndex index) const {
    return {utf8(first_item(index, CpTag::kNameAndType)), utf8(second_item(index))};
  }

  // Of a Fieldref, Methodref or InterfaceMethodref.
  MemberRef member_ref(CpIndex index) const {
    DCHECK(tag(index) >= CpTag::kFieldref && tag(index) <= CpTag::kInterfaceMethodref);
    const NameAndType member = name_and_type(second_item(index));
    return {first_item(index), member.name, member.descriptor};
  }

  MethodHandleRef method_handle(CpIndex index) const {
    return {static_cast<ReferenceKind>(first_item(index, CpTag::kMethodHandle)), second_item(index)};
  }

  // Of a Dynamic or InvokeDynamic.
  DynamicRef dynamic(CpIndex index) const {
    DCHECK(has(index, CpTag::kDynamic) || has(index, CpTag::kInvokeDynamic));
    const NameAndType member = name_and_type(second_item(index));
    return {raw(first_item(index)), member.name, member.descriptor};
  }

  // The items of an entry that refers to others, in the order of the class file.
  CpIndex first_item(CpIndex index) const { return static_cast<CpIndex>(entries_[raw(index)] & 0xffff); }
  CpIndex second_item(CpIndex index) const { return static_cast<CpIndex>(entries_[raw(index)] >> 16); }

 private:
  static constexpr uint64_t kNotInterned = uint64_t{1} << 63;

  uint64_t entry(CpIndex index, CpTag expected) const {
    DCHECK(has(index, expected));
    return entries_[raw(index)];
  }
  CpIndex first_item(CpIndex index, CpTag expected) const {
    DCHECK(has(index, expected));
    return first_item(index);
  }
  uint64_t text_word(CpIndex index) const {
    DCHECK(has(index, CpTag::kUtf8));
    return std::atomic_ref(entries_[raw(index)]).load(std::memory_order_acquire);
  }
  Symbol intern(CpIndex index) const;

  std::span<const CpTag> tags_;
  uint64_t* entries_ = nullptr;
  SymbolOwner* symbols_ = nullptr;
};

}  // namespace cortado
