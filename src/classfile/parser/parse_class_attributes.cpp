// The attributes of the class itself (JVMS 4.7).
#include "classfile/parser/attributes.h"
#include "classfile/parser/modifiers.h"
#include "classfile/parser/parse_context.h"

namespace cortado {
namespace {

Result<InnerClassInfo> read_inner_class(ParseContext& context, ByteReader& in) {
  const CpIndex inner = TRY(context.expect(in.index(), CpTag::kClass, "an inner class"));
  const CpIndex outer = TRY(context.expect_optional(in.index(), CpTag::kClass, "an outer class"));
  const CpIndex name = TRY(context.expect_optional(in.index(), CpTag::kUtf8, "an inner class's name"));
  const uint16_t bits = in.u2();
  if (inner == outer)
    return context.reject("Class {} is its own outer class", context.pool.class_name(inner));
  if (outer != kNoCpIndex && context.pool.utf8_text(context.pool.first_item(outer)).starts_with('[')) {
    return context.reject("The outer class of {} is an array", context.pool.class_name(inner));
  }
  const std::optional<AccessFlags> flags = legal_inner_class_flags(bits, context.file.major_version);
  if (!flags)
    return context.reject("Inner class {} has illegal modifiers {:#x}", context.pool.class_name(inner), bits);
  return InnerClassInfo{inner, outer, name, *flags};
}

Result<void> read_inner_classes(ParseContext& context, ByteReader& in) {
  const auto entries =
      context.arena.make_array<InnerClassInfo>(TRY(context.read_count(in, 8, "inner classes")));
  for (InnerClassInfo& entry : entries) entry = TRY(read_inner_class(context, in));
  context.file.inner_classes = entries;
  if (context.options.trusted || !context.is_at_least(kJava5Version)) return {};

  std::vector<uint64_t> keys;
  keys.reserve(entries.size());
  for (const InnerClassInfo& entry : entries) keys.push_back(std::bit_cast<uint64_t>(entry));
  if (find_duplicate(keys) != nullptr) return context.reject("Duplicate entry in InnerClasses");
  return {};
}

Result<void> read_bootstrap_methods(ParseContext& context, ByteReader& in) {
  const auto methods =
      context.arena.make_array<BootstrapMethod>(TRY(context.read_count(in, 4, "bootstrap methods")));
  for (BootstrapMethod& entry : methods) {
    entry.method = TRY(context.expect(in.index(), CpTag::kMethodHandle, "a bootstrap method"));
    entry.arguments = in.table<BigEndian16<CpIndex>>(in.u2());
    for (const CpIndex argument : entry.arguments) {
      if (!context.pool.is_loadable(argument)) {
        return context.reject("Invalid constant pool index {} for a bootstrap argument", argument);
      }
    }
  }
  context.file.bootstrap_methods = methods;
  return {};
}

Result<void> read_record(ParseContext& context, ByteReader& in) {
  const auto components =
      context.arena.make_array<RecordComponentInfo>(TRY(context.read_count(in, 6, "record components")));
  for (RecordComponentInfo& component : components) {
    component.name = context.pool.utf8(
        TRY(context.expect_text(in.index(), TextKind::kFieldName, "record component name")));
    component.descriptor = context.pool.utf8(
        TRY(context.expect_text(in.index(), TextKind::kFieldDescriptor, "record component type")));
    TRY(for_each_attribute(context, in, kInRecordComponent, [&](Attribute attribute, ByteReader& body) {
      return read_common_attribute(context, attribute, body, component);
    }));
  }
  context.file.has_record_attribute = true;
  context.file.record_components = components;
  return {};
}

Result<void> read_class_attribute(ParseContext& context, Attribute attribute, ByteReader& body,
                                  MemberInfo& common) {
  using enum Attribute;
  ClassFile& file = context.file;
  switch (attribute) {
    case kInnerClasses: return read_inner_classes(context, body);
    case kBootstrapMethods: return read_bootstrap_methods(context, body);
    case kRecord: return read_record(context, body);
    case kSourceFile:
      file.source_file = TRY(context.expect(body.index(), CpTag::kUtf8, "the source file"));
      return {};
    case kEnclosingMethod:
      file.enclosing_method.holder = TRY(context.expect(body.index(), CpTag::kClass, "the enclosing class"));
      file.enclosing_method.method =
          TRY(context.expect_optional(body.index(), CpTag::kNameAndType, "the enclosing method"));
      return {};
    case kNestHost:
      file.nest_host = TRY(context.expect(body.index(), CpTag::kClass, "the nest host"));
      return {};
    case kNestMembers: file.nest_members = TRY(context.read_class_list(body, "a nest member")); return {};
    case kPermittedSubclasses:
      if (file.flags.is_final()) return context.reject("A final class has a PermittedSubclasses attribute");
      file.permitted_subclasses = TRY(context.read_class_list(body, "a permitted subclass"));
      return {};
    default: return read_common_attribute(context, attribute, body, common);
  }
}

}  // namespace

Result<void> parse_class_attributes(ParseContext& context, ByteReader& in) {
  ClassFile& file = context.file;
  MemberInfo common;
  TRY(for_each_attribute(context, in, kInClass, [&](Attribute attribute, ByteReader& body) {
    return read_class_attribute(context, attribute, body, common);
  }));
  file.flags.bits |= common.flags.bits;
  file.signature = common.signature;
  file.annotations = common.annotations;
  file.vm_annotations = common.vm_annotations;

  if (file.nest_host != kNoCpIndex && file.nest_members.data() != nullptr) {
    return context.reject("Conflicting NestHost and NestMembers attributes");
  }
  if (context.bootstrap_methods_needed > file.bootstrap_methods.size()) {
    return context.reject("Missing bootstrap method {}", context.bootstrap_methods_needed - 1);
  }
  return {};
}

}  // namespace cortado
