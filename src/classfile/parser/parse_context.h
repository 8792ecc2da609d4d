// The state that the parts of the parser share. Within the parser, Thrown means that `error` is set.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "classfile/big_endian.h"
#include "classfile/parser.h"
#include "support/result.h"

namespace cortado {

// The grammars that a Utf8 entry may have to follow.
enum class TextKind : uint8_t { kClassName, kFieldName, kMethodName, kFieldDescriptor, kMethodDescriptor };

class ParseContext {
 public:
  ParseContext(Arena& target, const ParseOptions& given)
      : arena(target), options(given), file(*target.make<ClassFile>()), pool(file.pool) {}

  // A ClassFormatError.
  template <typename... Args>
  Thrown reject(fmt::format_string<Args...> format, Args&&... args) {
    return reject_formatted(format, fmt::make_format_args(args...));
  }
  Thrown reject_as(ParseError::Kind kind, std::string message);

  bool is_at_least(uint16_t major_version) const { return file.major_version >= major_version; }

  // `role` says in a message what the index was for.
  Result<CpIndex> expect(CpIndex index, CpTag tag, const char* role) {
    if (pool.has(index, tag)) [[likely]]
      return index;
    return reject_index(index, role);
  }
  Result<CpIndex> expect_optional(CpIndex index, CpTag tag, const char* role) {
    return index == kNoCpIndex ? index : expect(index, tag, role);
  }
  // A Utf8 entry which, unless the class is trusted, follows the grammar.
  Result<CpIndex> expect_text(CpIndex index, TextKind kind, const char* role) {
    TRY(expect(index, CpTag::kUtf8, role));
    if (!options.trusted) TRY(check_grammar(index, kind, role));
    return index;
  }
  // A count, then that many Class entries.
  Result<CpIndexList> read_class_list(ByteReader& in, const char* role);

  // A count of structures that follow, each of at least `least_size` bytes. Refusing a count that
  // cannot fit keeps the memory that a file takes in proportion to its size.
  Result<uint16_t> read_count(ByteReader& in, size_t least_size, const char* what);

  Arena& arena;
  const ParseOptions& options;
  ClassFile& file;
  const ConstantPool& pool;
  ParseError error;

  // One more than the largest bootstrap method index in the pool.
  uint32_t bootstrap_methods_needed = 0;
  bool has_module_constants = false;

 private:
  [[gnu::cold]] Thrown reject_formatted(fmt::string_view format, fmt::format_args args);
  [[gnu::cold]] Thrown reject_index(CpIndex index, const char* role);
  Result<void> check_grammar(CpIndex index, TextKind kind, const char* role);

  // Per pool entry, a bit for each TextKind that it is known to follow.
  std::vector<uint8_t> checked_grammars_;
};

// Sorts `keys`, and returns one that occurs twice, or null.
template <typename Key>
const Key* find_duplicate(std::vector<Key>& keys) {
  std::sort(keys.begin(), keys.end());
  const auto duplicate = std::adjacent_find(keys.begin(), keys.end());
  return duplicate == keys.end() ? nullptr : &*duplicate;
}

// Lets symbols be sorted.
inline uintptr_t identity_of(Symbol symbol) { return std::bit_cast<uintptr_t>(symbol); }

// The parts of the parser, in the order of the file.
Result<void> parse_constant_pool(ParseContext& context, ByteReader& in);
Result<void> parse_fields(ParseContext& context, ByteReader& in);
Result<void> parse_methods(ParseContext& context, ByteReader& in);
Result<const Code*> parse_code(ParseContext& context, ByteReader& in, const MethodInfo& method);
Result<void> parse_class_attributes(ParseContext& context, ByteReader& in);

}  // namespace cortado
