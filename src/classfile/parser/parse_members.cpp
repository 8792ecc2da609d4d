// Fields (JVMS 4.5) and methods (JVMS 4.6).
#include <utility>

#include "classfile/descriptor.h"
#include "classfile/parser/attributes.h"
#include "classfile/parser/modifiers.h"
#include "classfile/parser/parse_context.h"

namespace cortado {
namespace {

constexpr size_t kSmallestMemberSize = 8;

DeclaringClass declaring_class(const ClassFile& file) {
  return {file.major_version, file.flags.is_interface()};
}

// kInvalid if a field of this type can have no constant value.
CpTag constant_tag_for(const FieldInfo& field) {
  switch (computational_type(field.type())) {
    case BasicType::kInt: return CpTag::kInteger;
    case BasicType::kLong: return CpTag::kLong;
    case BasicType::kFloat: return CpTag::kFloat;
    case BasicType::kDouble: return CpTag::kDouble;
    default: return field.descriptor.view() == "Ljava/lang/String;" ? CpTag::kString : CpTag::kInvalid;
  }
}

Result<void> parse_member(ParseContext& context, ByteReader& in, FieldInfo& field) {
  const uint16_t bits = in.u2();
  field.name = context.pool.utf8(TRY(context.expect_text(in.index(), TextKind::kFieldName, "field name")));
  field.descriptor =
      context.pool.utf8(TRY(context.expect_text(in.index(), TextKind::kFieldDescriptor, "field descriptor")));
  const std::optional<AccessFlags> flags = legal_field_flags(bits, declaring_class(context.file));
  if (!flags) return context.reject("Field \"{}\" has illegal modifiers {:#x}", field.name, bits);
  field.flags = *flags;

  const AttributePlace place = field.flags.is_static() ? kInStaticField : kInInstanceField;
  return for_each_attribute(context, in, place, [&](Attribute attribute, ByteReader& body) -> Result<void> {
    if (attribute != Attribute::kConstantValue) return read_common_attribute(context, attribute, body, field);
    field.constant_value = body.index();
    const CpTag tag = constant_tag_for(field);
    if (tag != CpTag::kInvalid && context.pool.has(field.constant_value, tag)) return {};
    return context.reject("The constant value of field \"{}\" is not of type {}", field.name,
                          field.descriptor);
  });
}

// Even a trusted descriptor is checked, since counting its slots must not run off its end.
Result<void> check_descriptor(ParseContext& context, MethodInfo& method) {
  const std::string_view name = method.name.view();
  const std::string_view descriptor = method.descriptor.view();
  const std::optional<uint32_t> parameter_slots = check_method_descriptor(descriptor);
  if (!parameter_slots || (name.starts_with('<') && !descriptor.ends_with('V')) ||
      (name == "<clinit>" && context.is_at_least(kJava7Version) && descriptor != "()V")) {
    return context.reject("Method \"{}\" has illegal descriptor \"{}\"", name, descriptor);
  }
  const uint32_t slots = *parameter_slots + (method.flags.is_static() ? 0 : 1);
  if (slots > kMaxArgumentSlots) return context.reject("Method \"{}\" has too many arguments", name);
  method.argument_slots = static_cast<uint16_t>(slots);
  return {};
}

Result<void> read_method_attribute(ParseContext& context, Attribute attribute, ByteReader& body,
                                   MethodInfo& method) {
  switch (attribute) {
    case Attribute::kCode: method.code = TRY(parse_code(context, body, method)); return {};
    case Attribute::kExceptions:
      method.exceptions = TRY(context.read_class_list(body, "a declared exception"));
      return {};
    case Attribute::kMethodParameters: method.parameters = body.table<MethodParameter>(body.u1()); return {};
    default: return read_common_attribute(context, attribute, body, method);
  }
}

Result<void> parse_member(ParseContext& context, ByteReader& in, MethodInfo& method) {
  const uint16_t bits = in.u2();
  method.name = context.pool.utf8(TRY(context.expect_text(in.index(), TextKind::kMethodName, "method name")));
  method.descriptor = context.pool.utf8(TRY(context.expect(in.index(), CpTag::kUtf8, "method descriptor")));
  const std::optional<AccessFlags> flags =
      legal_method_flags(bits, method.name.view(), declaring_class(context.file));
  if (!flags) return context.reject("Method \"{}\" has illegal modifiers {:#x}", method.name, bits);
  method.flags = *flags;
  TRY(check_descriptor(context, method));

  TRY(for_each_attribute(context, in, kInMethod, [&](Attribute attribute, ByteReader& body) {
    return read_method_attribute(context, attribute, body, method);
  }));
  const bool needs_code = !method.flags.has_any(kAccAbstract | kAccNative);
  if (needs_code == (method.code != nullptr)) return {};
  if (needs_code)
    return context.reject("Method \"{}\" is neither native nor abstract but has no code", method.name);
  return context.reject("Method \"{}\" is native or abstract but has code", method.name);
}

template <typename Member>
Result<std::span<const Member>> parse_members(ParseContext& context, ByteReader& in, const char* what) {
  const std::span<Member> members =
      context.arena.make_array<Member>(TRY(context.read_count(in, kSmallestMemberSize, what)));
  for (Member& member : members) TRY(parse_member(context, in, member));
  if (context.options.trusted || members.size() < 2) return members;

  std::vector<std::pair<uintptr_t, uintptr_t>> keys;
  keys.reserve(members.size());
  for (const Member& member : members)
    keys.emplace_back(identity_of(member.name), identity_of(member.descriptor));
  if (const auto* duplicate = find_duplicate(keys)) {
    return context.reject("Two {} have name \"{}\" and descriptor \"{}\"", what,
                          std::bit_cast<Symbol>(duplicate->first), std::bit_cast<Symbol>(duplicate->second));
  }
  return members;
}

}  // namespace

Result<void> parse_fields(ParseContext& context, ByteReader& in) {
  context.file.fields = TRY(parse_members<FieldInfo>(context, in, "fields"));
  return {};
}

Result<void> parse_methods(ParseContext& context, ByteReader& in) {
  context.file.methods = TRY(parse_members<MethodInfo>(context, in, "methods"));
  return {};
}

}  // namespace cortado
