// The Code attribute (JVMS 4.7.3) and the tables within it. The instructions are the verifier's.
#include "classfile/parser/attributes.h"
#include "classfile/parser/parse_context.h"

namespace cortado {
namespace {

constexpr uint32_t kMaxCodeLength = 65535;

// Joins the rows of an attribute that may be repeated. One table, the usual case, is not copied.
template <typename Row>
class JoinedTable {
 public:
  void append(std::span<const Row> rows) {
    if (first_.empty()) {
      first_ = rows;
      return;
    }
    if (joined_.empty()) joined_.assign(first_.begin(), first_.end());
    joined_.insert(joined_.end(), rows.begin(), rows.end());
  }

  std::span<const Row> rows(Arena& arena) const {
    return joined_.empty() ? first_ : arena.copy<Row>(joined_);
  }

 private:
  std::span<const Row> first_;
  std::vector<Row> joined_;
};

Result<void> read_handlers(ParseContext& context, ByteReader& in, Code& code) {
  const auto handlers =
      context.arena.make_array<ExceptionHandler>(TRY(context.read_count(in, 8, "exception handlers")));
  for (ExceptionHandler& entry : handlers) {
    entry = {Bci{in.u2()}, Bci{in.u2()}, Bci{in.u2()}, in.index()};
    if (entry.start >= entry.end || raw(entry.end) > code.bytes.size()) {
      return context.reject("Illegal exception table range {} to {}", entry.start, entry.end);
    }
    if (raw(entry.handler) >= code.bytes.size())
      return context.reject("Illegal exception table handler {}", entry.handler);
    TRY(context.expect_optional(entry.catch_type, CpTag::kClass, "a catch type"));
  }
  code.handlers = handlers;
  return {};
}

Result<void> check_line_numbers(ParseContext& context, const Code& code) {
  for (const LineNumber& entry : code.line_numbers) {
    const Bci start = entry.start;
    if (raw(start) >= code.bytes.size()) return context.reject("Invalid pc {} in LineNumberTable", start);
  }
  return {};
}

Result<void> check_variable(ParseContext& context, const Code& code, const LocalVariable& variable,
                            bool has_descriptor) {
  TRY(context.expect_text(variable.name, TextKind::kFieldName, "local variable name"));
  TRY(context.expect(variable.descriptor, CpTag::kUtf8, "local variable type"));
  if (context.options.trusted) return {};

  const std::string_view name = context.pool.utf8_text(variable.name);
  const size_t start = raw(variable.start.get());
  if (start >= code.bytes.size() || start + variable.length > code.bytes.size()) {
    return context.reject("The range of local variable \"{}\" lies outside the code", name);
  }
  uint32_t slots = 1;
  if (has_descriptor) {
    TRY(context.expect_text(variable.descriptor, TextKind::kFieldDescriptor, "local variable type"));
    slots = slot_count(basic_type_of(context.pool.utf8_text(variable.descriptor)[0]));
  }
  if (variable.slot + slots > code.max_locals) {
    return context.reject("Invalid index {} for local variable \"{}\"", variable.slot.get(), name);
  }
  return {};
}

// Everything but the type.
uint64_t identity_of(const LocalVariable& variable) {
  return uint64_t{raw(variable.start.get())} << 48 | uint64_t{variable.length} << 32 |
         uint64_t{raw(variable.name.get())} << 16 | variable.slot;
}

Result<void> check_variables(ParseContext& context, const Code& code,
                             std::span<const LocalVariable> generic_variables) {
  for (const LocalVariable& variable : code.local_variables)
    TRY(check_variable(context, code, variable, true));
  if (context.options.trusted || code.local_variables.empty() || !context.is_at_least(kJava5Version))
    return {};

  std::vector<uint64_t> keys;
  keys.reserve(code.local_variables.size());
  for (const LocalVariable& variable : code.local_variables) keys.push_back(identity_of(variable));
  if (find_duplicate(keys) != nullptr) return context.reject("Duplicate entry in LocalVariableTable");
  for (const LocalVariable& variable : generic_variables) {
    TRY(check_variable(context, code, variable, false));
    if (!std::ranges::binary_search(keys, identity_of(variable))) {
      return context.reject("Variable \"{}\" is in LocalVariableTypeTable but not in LocalVariableTable",
                            context.pool.utf8_text(variable.name));
    }
  }
  return {};
}

}  // namespace

Result<const Code*> parse_code(ParseContext& context, ByteReader& in, const MethodInfo& method) {
  Code& code = *context.arena.make<Code>();
  code.max_stack = in.u2();
  code.max_locals = in.u2();
  const uint32_t length = in.u4();
  if (length == 0 || length > kMaxCodeLength) {
    return context.reject("Method \"{}\" has invalid code length {}", method.name, length);
  }
  if (method.argument_slots > code.max_locals) {
    return context.reject("The arguments of method \"{}\" do not fit into its locals", method.name);
  }
  code.bytes = in.bytes(length);
  TRY(read_handlers(context, in, code));

  JoinedTable<LineNumber> lines;
  JoinedTable<LocalVariable> variables;
  JoinedTable<LocalVariable> generic_variables;
  TRY(for_each_attribute(context, in, kInCode, [&](Attribute attribute, ByteReader& body) -> Result<void> {
    switch (attribute) {
      case Attribute::kLineNumberTable: lines.append(body.table<LineNumber>(body.u2())); break;
      case Attribute::kLocalVariableTable: variables.append(body.table<LocalVariable>(body.u2())); break;
      case Attribute::kLocalVariableTypeTable:
        generic_variables.append(body.table<LocalVariable>(body.u2()));
        break;
      case Attribute::kStackMapTable: code.stack_map_table = body.bytes(body.remaining()); break;
      default: UNREACHABLE();
    }
    return {};
  }));
  code.line_numbers = lines.rows(context.arena);
  code.local_variables = variables.rows(context.arena);
  if (!context.options.trusted) TRY(check_line_numbers(context, code));
  TRY(check_variables(context, code, generic_variables.rows(context.arena)));
  return &code;
}

}  // namespace cortado
