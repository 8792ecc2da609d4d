// Writes the bytes and the constant pool of a class file for a test. Nothing is checked, so that a
// test can write what is wrong.
#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/constant_pool.h"
#include "support/text.h"

namespace cortado {

struct ByteWriter {
  std::vector<uint8_t> bytes;

  ByteWriter& u1(int64_t value) {
    bytes.push_back(static_cast<uint8_t>(value));
    return *this;
  }
  ByteWriter& u2(int64_t value) { return u1(value >> 8).u1(value); }
  ByteWriter& u4(int64_t value) { return u2(value >> 16).u2(value); }
  ByteWriter& u8(int64_t value) { return u4(value >> 32).u4(value); }
  ByteWriter& index(CpIndex value) { return u2(raw(value)); }
  ByteWriter& append(const ByteWriter& other) {
    bytes.insert(bytes.end(), other.bytes.begin(), other.bytes.end());
    return *this;
  }
  // A two-byte count, then the rows.
  ByteWriter& table(const std::vector<ByteWriter>& rows) {
    u2(std::ssize(rows));
    for (const ByteWriter& row : rows) append(row);
    return *this;
  }
  int64_t size() const { return std::ssize(bytes); }
};

// Equal entries are written once.
class PoolBuilder {
 public:
  CpIndex entry(CpTag tag, const ByteWriter& body) {
    const ByteWriter whole = ByteWriter().u1(static_cast<int>(tag)).append(body);
    const auto [known, is_new] =
        indices_.try_emplace({whole.bytes.begin(), whole.bytes.end()}, CpIndex{size_});
    if (is_new) {
      entries_.append(whole);
      size_ += tag == CpTag::kLong || tag == CpTag::kDouble ? 2 : 1;
    }
    return known->second;
  }

  CpIndex utf8(std::string_view text) {
    return entry(CpTag::kUtf8, ByteWriter().u2(std::ssize(text)).append({{text.begin(), text.end()}}));
  }
  CpIndex int_value(int32_t value) { return entry(CpTag::kInteger, ByteWriter().u4(value)); }
  CpIndex long_value(int64_t value) { return entry(CpTag::kLong, ByteWriter().u8(value)); }
  CpIndex float_value(float value) {
    return entry(CpTag::kFloat, ByteWriter().u4(std::bit_cast<int32_t>(value)));
  }
  CpIndex double_value(double value) {
    return entry(CpTag::kDouble, ByteWriter().u8(std::bit_cast<int64_t>(value)));
  }
  CpIndex class_ref(std::string_view name) { return entry(CpTag::kClass, ByteWriter().index(utf8(name))); }
  CpIndex string(std::string_view text) { return entry(CpTag::kString, ByteWriter().index(utf8(text))); }
  CpIndex method_type(std::string_view descriptor) {
    return entry(CpTag::kMethodType, ByteWriter().index(utf8(descriptor)));
  }

  // From "name:descriptor".
  CpIndex name_and_type(std::string_view text) {
    const CpIndex name = utf8(take_until(text, ':'));
    return entry(CpTag::kNameAndType, ByteWriter().index(name).index(utf8(text)));
  }
  // From "Holder.name:descriptor".
  CpIndex member_ref(CpTag tag, std::string_view text) {
    const CpIndex holder = class_ref(take_until(text, '.'));
    return entry(tag, ByteWriter().index(holder).index(name_and_type(text)));
  }
  CpIndex method_handle(ReferenceKind kind, CpIndex member) {
    return entry(CpTag::kMethodHandle, ByteWriter().u1(static_cast<int>(kind)).index(member));
  }
  CpIndex dynamic(CpTag tag, uint16_t bootstrap_index, std::string_view text) {
    return entry(tag, ByteWriter().u2(bootstrap_index).index(name_and_type(text)));
  }

  ByteWriter attribute(std::string_view name, const ByteWriter& body) {
    return ByteWriter().index(utf8(name)).u4(body.size()).append(body);
  }

  ByteWriter written() const { return ByteWriter().u2(size_).append(entries_); }

 private:
  std::map<std::string, CpIndex> indices_;
  ByteWriter entries_;
  uint16_t size_ = 1;
};

}  // namespace cortado
