// The outline of a class file (JVMS 4.1); the parts are in parser/.
#include "classfile/parser.h"

#include "classfile/parser/modifiers.h"
#include "classfile/parser/parse_context.h"

namespace cortado {
namespace {

using enum ParseError::Kind;

constexpr uint32_t kMagic = 0xcafebabe;
constexpr uint16_t kPreviewMinorVersion = 0xffff;
constexpr std::string_view kObjectName = "java/lang/Object";

// Empty while unknown.
std::string_view known_name(const ParseContext& context) {
  return context.file.name ? context.file.name.view() : context.options.expected_name;
}

// Null if the version is supported.
const char* objection_to_version(uint16_t major, uint16_t minor, const ParseOptions& options) {
  if (major < kJava1Version) return "is older than any Java release";
  if (major > options.max_major_version) return "is from a more recent Java release";
  if (major < kJava12Version || minor == 0) return nullptr;
  if (minor != kPreviewMinorVersion) return "has an invalid minor version";
  if (major != options.max_major_version) return "needs the preview features of another Java release";
  return options.enable_preview ? nullptr : "needs preview features; try --enable-preview";
}

Result<void> parse_version(ParseContext& context, ByteReader& in) {
  ClassFile& file = context.file;
  const uint32_t magic = in.u4();
  file.minor_version = in.u2();
  file.major_version = in.u2();
  if (magic != kMagic) return context.reject("Incompatible magic value {}", magic);
  const char* objection = objection_to_version(file.major_version, file.minor_version, context.options);
  if (objection == nullptr) return {};
  const std::string_view name = known_name(context);
  return context.reject_as(
      kUnsupportedClassVersionError,
      fmt::format("{} (class file version {}.{}) {}; this VM runs versions {}.0 to {}.0",
                  name.empty() ? "The class" : name, file.major_version, file.minor_version, objection,
                  kJava1Version, context.options.max_major_version));
}

Result<Symbol> non_array_class_name(ParseContext& context, CpIndex index, const char* role) {
  const Symbol name = context.pool.class_name(TRY(context.expect(index, CpTag::kClass, role)));
  if (name.view().starts_with('[')) return context.reject("Array type {} cannot be {}", name, role);
  return name;
}

Result<void> parse_identity(ParseContext& context, ByteReader& in) {
  ClassFile& file = context.file;
  const uint16_t bits = in.u2();
  if (context.is_at_least(kJava9Version) && (bits & kAccModule) != 0) {
    return context.reject_as(kNoClassDefFoundError,
                             fmt::format("{} is a module descriptor, not a class", known_name(context)));
  }
  if (context.has_module_constants)
    return context.reject("Module or Package constant outside a module descriptor");
  const std::optional<AccessFlags> flags = legal_class_flags(bits, file.major_version);
  if (!flags) return context.reject("Illegal class modifiers {:#x}", bits);
  file.flags = *flags;

  file.this_class = in.index();
  file.name = TRY(non_array_class_name(context, file.this_class, "this class"));
  const std::string_view expected = context.options.expected_name;
  if (expected.empty() || expected == file.name.view()) return {};
  return context.reject_as(kNoClassDefFoundError, fmt::format("{} (wrong name: {})", expected, file.name));
}

Result<void> parse_supertypes(ParseContext& context, ByteReader& in) {
  ClassFile& file = context.file;
  const bool is_root = file.name.view() == kObjectName;
  file.super_class = in.index();
  if (!is_root || file.super_class != kNoCpIndex) {
    file.super_name = TRY(non_array_class_name(context, file.super_class, "the superclass"));
  }
  if (file.flags.is_interface() && file.super_name.view() != kObjectName) {
    return context.reject("The superclass of an interface must be java/lang/Object");
  }

  file.interfaces = TRY(context.read_class_list(in, "an interface"));
  if (is_root && !file.interfaces.empty()) return context.reject("The root class implements an interface");
  if (context.options.trusted) return {};
  std::vector<uintptr_t> names;
  for (const CpIndex index : file.interfaces) {
    names.push_back(identity_of(TRY(non_array_class_name(context, index, "an interface"))));
  }
  if (const uintptr_t* duplicate = find_duplicate(names)) {
    return context.reject("Duplicate interface name \"{}\"", std::bit_cast<Symbol>(*duplicate));
  }
  return {};
}

Result<void> parse(ParseContext& context, ByteReader& in) {
  TRY(parse_version(context, in));
  TRY(parse_constant_pool(context, in));
  TRY(parse_identity(context, in));
  TRY(parse_supertypes(context, in));
  TRY(parse_fields(context, in));
  TRY(parse_methods(context, in));
  TRY(parse_class_attributes(context, in));
  if (in.remaining() != 0) return context.reject("Extra bytes at the end");
  return {};
}

}  // namespace

ParseResult parse_class_file(Bytes bytes, Arena& arena, const ParseOptions& options) {
  ParseContext context(arena, options);
  context.file.bytes = bytes;
  ByteReader in(bytes);
  if (parse(context, in).ok() && !in.truncated()) return {&context.file, {}};

  // What goes wrong after reading past the end is only a symptom of that.
  ParseError error =
      in.truncated() ? ParseError{kClassFormatError, "Truncated data"} : std::move(context.error);
  if (error.kind == kClassFormatError) {
    const std::string_view name = known_name(context);
    error.message += fmt::format(" in class file {}", name.empty() ? "<Unknown>" : name);
  }
  return {nullptr, std::move(error)};
}

}  // namespace cortado
