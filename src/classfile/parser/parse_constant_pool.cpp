// JVMS 4.4. One pass reads the entries; a second checks what they refer to, which may come later.
#include "classfile/parser/parse_context.h"
#include "support/modified_utf8.h"

namespace cortado {
namespace {

constexpr size_t kSmallestEntrySize = 3;

uint16_t first_version_with(CpTag tag) {
  if (tag == CpTag::kDynamic) return kJava11Version;
  if (tag == CpTag::kModule || tag == CpTag::kPackage) return kJava9Version;
  return tag >= CpTag::kMethodHandle ? kJava7Version : kJava1Version;
}

Result<uint64_t> read_text(ParseContext& context, ByteReader& in) {
  const uint8_t* start = in.position();
  const Bytes text = in.bytes(in.u2());
  if (!context.options.trusted) {
    const auto overlong =
        context.is_at_least(kJava1_4Version) ? OverlongForms::kRejected : OverlongForms::kAllowed;
    if (!is_valid_modified_utf8({reinterpret_cast<const char*>(text.data()), text.size()}, overlong)) {
      return context.reject("Illegal UTF8 string in constant pool");
    }
  }
  return ConstantPool::pack_text(start);
}

Result<uint64_t> read_entry(ParseContext& context, ByteReader& in, CpTag tag) {
  using enum CpTag;
  switch (tag) {
    case kUtf8: return read_text(context, in);
    case kInteger:
    case kFloat: return in.u4();
    case kLong:
    case kDouble: {
      const uint64_t high = in.u4();
      return high << 32 | in.u4();
    }
    case kClass:
    case kString:
    case kMethodType:
    case kModule:
    case kPackage: return in.u2();
    case kMethodHandle: {
      const uint8_t kind = in.u1();
      return ConstantPool::pack(kind, in.u2());
    }
    case kFieldref:
    case kMethodref:
    case kInterfaceMethodref:
    case kNameAndType:
    case kDynamic:
    case kInvokeDynamic: {
      const uint32_t items = in.u4();
      return ConstantPool::pack(items >> 16, items & 0xffff);
    }
    default: return context.reject("Unknown constant tag {}", static_cast<int>(tag));
  }
}

Result<void> read_entries(ParseContext& context, ByteReader& in) {
  const uint16_t size = in.u2();
  if (size == 0) return context.reject("Illegal constant pool size 0");
  if ((size - 1) * kSmallestEntrySize > in.remaining()) return context.reject("Truncated constant pool");
  const std::span<uint64_t> entries = context.arena.make_array<uint64_t>(size);
  const std::span<CpTag> tags = context.arena.make_array<CpTag>(size);
  for (size_t i = 1; i < size; ++i) {
    const auto tag = static_cast<CpTag>(in.u1());
    tags[i] = tag;
    entries[i] = TRY(read_entry(context, in, tag));
    if ((tag == CpTag::kLong || tag == CpTag::kDouble) && ++i == size) {
      return context.reject("The last constant takes two entries, but only one is left");
    }
  }
  if (in.truncated()) return context.reject("Truncated constant pool");
  context.file.pool = ConstantPool(tags, entries.data(), *context.options.symbols);
  return {};
}

// Checks that each index within the entry has the right tag.
Result<void> check_references(ParseContext& context, CpIndex index) {
  using enum CpTag;
  const CpTag tag = context.pool.tag(index);
  if (tag < kClass) return {};
  if (!context.is_at_least(first_version_with(tag))) {
    return context.reject("Class file version {} does not support constant tag {}",
                          context.file.major_version, static_cast<int>(tag));
  }
  const CpIndex first = context.pool.first_item(index);
  const CpIndex second = context.pool.second_item(index);
  switch (tag) {
    case kClass: TRY(context.expect_text(first, TextKind::kClassName, "class name")); break;
    case kString: TRY(context.expect(first, kUtf8, "a string's text")); break;
    case kMethodType: TRY(context.expect_text(first, TextKind::kMethodDescriptor, "method type")); break;
    case kFieldref:
    case kMethodref:
    case kInterfaceMethodref:
      TRY(context.expect(first, kClass, "a member's class"));
      TRY(context.expect(second, kNameAndType, "a member's name and type"));
      break;
    case kNameAndType:
      TRY(context.expect(first, kUtf8, "a name"));
      TRY(context.expect(second, kUtf8, "a descriptor"));
      break;
    case kDynamic:
    case kInvokeDynamic:
      TRY(context.expect(second, kNameAndType, "a dynamic constant's name and type"));
      context.bootstrap_methods_needed = std::max<uint32_t>(context.bootstrap_methods_needed, raw(first) + 1);
      break;
    case kMethodHandle: {
      const auto kind = static_cast<ReferenceKind>(first);
      if (kind < ReferenceKind::kGetField || kind > ReferenceKind::kInvokeInterface) {
        return context.reject("Bad method handle kind {} at constant pool index {}", first, index);
      }
      const bool may_be_in_interface =
          context.is_at_least(kJava8Version) &&
          (kind == ReferenceKind::kInvokeStatic || kind == ReferenceKind::kInvokeSpecial);
      if (may_be_in_interface && context.pool.has(second, kInterfaceMethodref)) break;
      const CpTag method_tag = kind == ReferenceKind::kInvokeInterface ? kInterfaceMethodref : kMethodref;
      TRY(context.expect(second, kind <= ReferenceKind::kPutStatic ? kFieldref : method_tag,
                         "a method handle's member"));
      break;
    }
    default: context.has_module_constants = true;
  }
  return {};
}

// Of an entry whose second item is a NameAndType.
std::string_view member_name(const ConstantPool& pool, CpIndex index) {
  return pool.utf8_text(pool.first_item(pool.second_item(index)));
}

Result<void> check_name_and_type(ParseContext& context, CpIndex index) {
  const CpIndex name = context.pool.first_item(index);
  const CpIndex descriptor = context.pool.second_item(index);
  const std::string_view descriptor_text = context.pool.utf8_text(descriptor);
  if (!descriptor_text.starts_with('(')) {
    TRY(context.expect_text(name, TextKind::kFieldName, "field name"));
    TRY(context.expect_text(descriptor, TextKind::kFieldDescriptor, "field descriptor"));
    return {};
  }
  TRY(context.expect_text(name, TextKind::kMethodName, "method name"));
  TRY(context.expect_text(descriptor, TextKind::kMethodDescriptor, "method descriptor"));
  const std::string_view name_text = context.pool.utf8_text(name);
  if (name_text.starts_with('<') && !descriptor_text.ends_with('V')) {
    return context.reject("Method \"{}\" has illegal descriptor \"{}\"", name_text, descriptor_text);
  }
  return {};
}

Result<void> check_descriptor_kind(ParseContext& context, CpIndex index, bool of_method) {
  const ConstantPool& pool = context.pool;
  const std::string_view descriptor = pool.utf8_text(pool.second_item(pool.second_item(index)));
  if (descriptor.starts_with('(') == of_method) return {};
  return context.reject("{} \"{}\" has illegal descriptor \"{}\"", of_method ? "Method" : "Field",
                        member_name(pool, index), descriptor);
}

// Checks the text that an entry reaches through other entries.
Result<void> check_names(ParseContext& context, CpIndex index) {
  using enum CpTag;
  const ConstantPool& pool = context.pool;
  switch (pool.tag(index)) {
    case kNameAndType: return check_name_and_type(context, index);
    case kFieldref:
    case kDynamic: return check_descriptor_kind(context, index, false);
    case kMethodref:
      if (member_name(pool, index) == "<clinit>") {
        return context.reject("Reference to <clinit> at constant pool index {}", index);
      }
      [[fallthrough]];
    case kInterfaceMethodref:
    case kInvokeDynamic: return check_descriptor_kind(context, index, true);
    case kMethodHandle: {
      const auto [kind, member] = pool.method_handle(index);
      const std::string_view name = member_name(pool, member);
      const bool fits = kind == ReferenceKind::kNewInvokeSpecial ? name == "<init>" : !name.starts_with('<');
      if (fits || kind <= ReferenceKind::kPutStatic) return {};
      return context.reject("A method handle of kind {} cannot refer to \"{}\"", static_cast<int>(kind),
                            name);
    }
    default: return {};
  }
}

}  // namespace

Result<void> parse_constant_pool(ParseContext& context, ByteReader& in) {
  TRY(read_entries(context, in));
  const uint16_t size = context.pool.size();
  for (uint16_t i = 1; i < size; ++i) TRY(check_references(context, CpIndex{i}));
  if (context.options.trusted) return {};
  for (uint16_t i = 1; i < size; ++i) TRY(check_names(context, CpIndex{i}));
  return {};
}

}  // namespace cortado
