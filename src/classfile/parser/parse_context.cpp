#include "classfile/parser/parse_context.h"

#include "classfile/descriptor.h"

namespace cortado {
namespace {

bool follows_grammar(std::string_view text, TextKind kind) {
  switch (kind) {
    case TextKind::kClassName: return is_valid_class_or_array_name(text);
    case TextKind::kFieldName: return is_valid_field_name(text);
    case TextKind::kMethodName: return is_valid_method_name(text);
    case TextKind::kFieldDescriptor: return is_valid_field_descriptor(text);
    case TextKind::kMethodDescriptor: return is_valid_method_descriptor(text);
  }
  UNREACHABLE();
}

}  // namespace

Thrown ParseContext::reject_as(ParseError::Kind kind, std::string message) {
  error = {kind, std::move(message)};
  return {};
}

Thrown ParseContext::reject_formatted(fmt::string_view format, fmt::format_args args) {
  return reject_as(ParseError::Kind::kClassFormatError, fmt::vformat(format, args));
}

Thrown ParseContext::reject_index(CpIndex index, const char* role) {
  return reject("Invalid constant pool index {} for {}", index, role);
}

Result<void> ParseContext::check_grammar(CpIndex index, TextKind kind, const char* role) {
  checked_grammars_.resize(pool.size());
  const uint8_t bit = 1 << static_cast<int>(kind);
  if ((checked_grammars_[raw(index)] & bit) != 0) return {};
  const std::string_view text = pool.utf8_text(index);
  if (!follows_grammar(text, kind)) return reject("Illegal {} \"{}\"", role, text);
  checked_grammars_[raw(index)] |= bit;
  return {};
}

Result<CpIndexList> ParseContext::read_class_list(ByteReader& in, const char* role) {
  const CpIndexList classes = in.table<BigEndian16<CpIndex>>(in.u2());
  for (const CpIndex index : classes) TRY(expect(index, CpTag::kClass, role));
  return classes;
}

Result<uint16_t> ParseContext::read_count(ByteReader& in, size_t least_size, const char* what) {
  const uint16_t count = in.u2();
  if (count * least_size > in.remaining()) return reject("Truncated table of {} {}", count, what);
  return count;
}

}  // namespace cortado
