// What the parser refuses, and the legal neighbours that it must not.
#include <gtest/gtest.h>

#include "classfile/parser.h"
#include "tests/classfile/class_builder.h"

namespace cortado {
namespace {

using enum CpTag;

constexpr uint16_t kInterface = kAccPublic | kAccInterface | kAccAbstract;

std::string outcome_of(const std::vector<uint8_t>& bytes, const ParseOptions& options = {}) {
  constexpr const char* kKinds[] = {"ClassFormatError", "UnsupportedClassVersionError",
                                    "NoClassDefFoundError"};
  Arena arena;
  const ParseResult result = parse_class_file(bytes, arena, options);
  return result.ok()
             ? "accepted"
             : fmt::format("{}: {}", kKinds[static_cast<int>(result.error.kind)], result.error.message);
}

void expect_outcome(ClassBuilder builder, std::string_view start, const ParseOptions& options = {}) {
  const std::string outcome = outcome_of(builder.bytes(), options);
  EXPECT_TRUE(outcome.starts_with(start)) << outcome << "\nexpected: " << start;
}

void expect_accepted(const ClassBuilder& builder) { expect_outcome(builder, "accepted"); }

void expect_malformed(const ClassBuilder& builder, std::string_view reason) {
  expect_outcome(builder, fmt::format("ClassFormatError: {}", reason));
}

template <typename Edit>
ClassBuilder with(Edit edit) {
  ClassBuilder builder;
  edit(builder, builder.pool);
  return builder;
}

ClassBuilder with_entry(CpTag tag, const ByteWriter& body) {
  return with([&](ClassBuilder&, PoolBuilder& pool) { pool.entry(tag, body); });
}

ClassBuilder with_member_ref(CpTag tag, std::string_view member) {
  return with([&](ClassBuilder&, PoolBuilder& pool) { pool.member_ref(tag, member); });
}

ClassBuilder with_handle(ReferenceKind kind, CpTag tag, std::string_view member) {
  return with(
      [&](ClassBuilder&, PoolBuilder& pool) { pool.method_handle(kind, pool.member_ref(tag, member)); });
}

TEST(FormatCheck, TheFileHasMagicAndNothingAfterItsEnd) {
  std::vector<uint8_t> bytes = ClassBuilder().bytes();
  bytes.push_back(0);
  EXPECT_EQ(outcome_of(bytes), "ClassFormatError: Extra bytes at the end in class file Sample");
  bytes[3] = 0;
  EXPECT_EQ(outcome_of(bytes, {.expected_name = "p/C"}),
            "ClassFormatError: Incompatible magic value 3405691392 in class file p/C");
}

TEST(FormatCheck, Versions) {
  const std::string_view unsupported = "UnsupportedClassVersionError";
  expect_accepted(ClassBuilder().version(45, 3));
  expect_accepted(ClassBuilder().version(55, 1));
  expect_outcome(ClassBuilder().version(44), unsupported);
  expect_outcome(ClassBuilder().version(62), unsupported);
  expect_outcome(ClassBuilder().version(62), "accepted", {.max_major_version = 65});
  expect_outcome(ClassBuilder().version(56, 1), unsupported);
  expect_outcome(ClassBuilder().version(61, 0xffff), unsupported);
  expect_outcome(ClassBuilder().version(61, 0xffff), "accepted", {.enable_preview = true});
  expect_outcome(ClassBuilder().version(60, 0xffff), unsupported, {.enable_preview = true});
}

TEST(FormatCheck, AWrongNameOrAModuleIsNoClassDefinition) {
  expect_outcome(ClassBuilder(), "NoClassDefFoundError: p/Other (wrong name: Sample)",
                 {.expected_name = "p/Other"});
  expect_outcome(with_entry(kModule, ByteWriter().u2(1)).flags(kAccModule), "NoClassDefFoundError");
  expect_malformed(with_entry(kModule, ByteWriter().u2(1)), "Module or Package constant");
}

TEST(FormatCheck, PoolEntriesHaveKnownTagsAndValidIndices) {
  expect_malformed(with_entry(static_cast<CpTag>(2), ByteWriter().u2(1)), "Unknown constant tag 2");
  expect_malformed(with_entry(kClass, ByteWriter().u2(900)), "Invalid constant pool index 900");
  expect_malformed(with_entry(kString, ByteWriter().u2(0)), "Invalid constant pool index 0");
  expect_malformed(with_entry(kMethodref, ByteWriter().u2(1).u2(1)), "Invalid constant pool index 1");
  expect_malformed(with_entry(kMethodType, ByteWriter().u2(1)), "Illegal method type");
  expect_malformed(with_entry(kMethodType, ByteWriter().u2(1)).version(50),
                   "Class file version 50 does not support");

  std::vector<uint8_t> bytes = with_entry(kLong, ByteWriter().u8(1)).bytes();
  --bytes[9];
  EXPECT_NE(outcome_of(bytes).find("takes two entries"), std::string::npos);
}

TEST(FormatCheck, TextIsModifiedUtf8) {
  expect_malformed(with_entry(kUtf8, ByteWriter().u2(1).u1(0)), "Illegal UTF8");
  expect_malformed(with_entry(kUtf8, ByteWriter().u2(2).u2(0xc181)), "Illegal UTF8");
  expect_accepted(with_entry(kUtf8, ByteWriter().u2(2).u2(0xc181)).version(47));
}

TEST(FormatCheck, MemberReferencesHaveFittingNamesAndDescriptors) {
  expect_malformed(with_member_ref(kFieldref, "C.x:()V"), "Field \"x\" has illegal descriptor");
  expect_malformed(with_member_ref(kMethodref, "C.m:I"), "Method \"m\" has illegal descriptor");
  expect_malformed(with_member_ref(kMethodref, "C.<init>:()I"), "Method \"<init>\" has illegal descriptor");
  expect_malformed(with_member_ref(kMethodref, "C.<clinit>:()V"), "Reference to <clinit>");
  expect_malformed(with_member_ref(kMethodref, "C;.m:()V"), "Illegal class name");
  expect_accepted(with_member_ref(kMethodref, "[I.clone:()Ljava/lang/Object;"));
}

TEST(FormatCheck, MethodHandlesFitTheirKind) {
  using enum ReferenceKind;
  expect_malformed(with_handle(static_cast<ReferenceKind>(10), kMethodref, "C.m:()V"),
                   "Bad method handle kind");
  expect_malformed(with_handle(kGetField, kMethodref, "C.m:()V"), "Invalid constant pool index");
  expect_malformed(with_handle(kInvokeStatic, kInterfaceMethodref, "C.m:()V").version(51),
                   "Invalid constant pool index");
  expect_accepted(with_handle(kInvokeStatic, kInterfaceMethodref, "C.m:()V").version(52));
  expect_malformed(with_handle(kNewInvokeSpecial, kMethodref, "C.m:()V"), "A method handle of kind 8");
  expect_malformed(with_handle(kInvokeSpecial, kMethodref, "C.<init>:()V"), "A method handle of kind 7");
}

TEST(FormatCheck, DynamicEntriesHaveBootstrapMethods) {
  expect_malformed(with([](ClassBuilder&, PoolBuilder& pool) { pool.dynamic(kDynamic, 0, "x:I"); }),
                   "Missing bootstrap method 0");
  expect_malformed(with([](ClassBuilder& builder, PoolBuilder& pool) {
                     builder.bootstrap_method("C.m:()V", {pool.utf8("text")});
                   }),
                   "Invalid constant pool index");
}

TEST(FormatCheck, ClassFlagsAndSupertypes) {
  expect_malformed(ClassBuilder().flags(kInterface | kAccFinal), "Illegal class modifiers");
  expect_malformed(ClassBuilder().flags(kAccInterface), "Illegal class modifiers");
  expect_malformed(ClassBuilder().flags(kAccAnnotation), "Illegal class modifiers");
  expect_malformed(ClassBuilder("C", ""), "Invalid constant pool index 0 for the superclass");
  expect_accepted(ClassBuilder("java/lang/Object", ""));
  expect_malformed(ClassBuilder("C", "[I"), "Array type [I cannot be the superclass");
  expect_malformed(ClassBuilder("I", "p/Base").flags(kInterface), "The superclass of an interface");
  expect_malformed(ClassBuilder().implements("I").implements("I"), "Duplicate interface name \"I\"");
}

TEST(FormatCheck, Fields) {
  expect_malformed(ClassBuilder().field(0, "a;b:I"), "Illegal field name");
  expect_malformed(ClassBuilder().field(0, "x:V"), "Illegal field descriptor");
  expect_malformed(ClassBuilder().field(0, "x:I").field(kAccStatic, "x:I"), "Two fields have name \"x\"");
  expect_accepted(ClassBuilder().field(0, "x:I").field(0, "x:J"));
  expect_malformed(ClassBuilder().field(kAccPublic | kAccPrivate, "x:I"),
                   "Field \"x\" has illegal modifiers 0x3");
  expect_malformed(ClassBuilder().field(kAccFinal | kAccVolatile, "x:I"),
                   "Field \"x\" has illegal modifiers");
  expect_malformed(ClassBuilder().flags(kInterface).field(kAccPublic, "x:I"),
                   "Field \"x\" has illegal modifiers");
  expect_malformed(with([](ClassBuilder& builder, PoolBuilder& pool) {
                     builder.field(kAccStatic, "x:J",
                                   {pool.attribute("ConstantValue", ByteWriter().index(pool.int_value(1)))});
                   }),
                   "The constant value of field \"x\" is not of type J");
}

TEST(FormatCheck, MethodNamesAndDescriptors) {
  const auto with_method = [](uint16_t flags, const std::string& member) {
    return ClassBuilder().limits(1, 300).method(flags, member, "return");
  };
  expect_malformed(with_method(0, "<other>:()V"), "Illegal method name");
  expect_malformed(with_method(0, "m:(V)V"), "Method \"m\" has illegal descriptor");
  expect_malformed(with_method(0, "<init>:()I"), "Method \"<init>\" has illegal descriptor");
  expect_malformed(with_method(kAccStatic, "<clinit>:(I)V"), "Method \"<clinit>\" has illegal descriptor");
  expect_malformed(with_method(0, "m:()V").method(0, "m:()V", "return"), "Two methods");
  const std::string widest = "m:(" + std::string(255, 'I') + ")V";
  expect_accepted(with_method(kAccStatic, widest));
  expect_malformed(with_method(0, widest), "Method \"m\" has too many arguments");
}

TEST(FormatCheck, MethodFlags) {
  const std::string_view illegal = "Method \"m\" has illegal modifiers";
  expect_malformed(ClassBuilder().method_with(kAccAbstract | kAccFinal, "m:()V"), illegal);
  expect_malformed(ClassBuilder().version(60).method_with(kAccAbstract | kAccStrict, "m:()V"), illegal);
  expect_accepted(ClassBuilder().version(61).method_with(kAccAbstract | kAccStrict, "m:()V"));
  expect_malformed(ClassBuilder().flags(kInterface).version(51).method(kAccPublic, "m:()V", "return"),
                   illegal);
  expect_accepted(ClassBuilder().flags(kInterface).version(52).method(kAccPrivate, "m:()V", "return"));
  expect_malformed(ClassBuilder().flags(kInterface).method(0, "m:()V", "return"), illegal);
  expect_malformed(ClassBuilder().flags(kInterface).method(kAccPublic, "<init>:()V", "return"),
                   "Method \"<init>\" has illegal");
  expect_malformed(ClassBuilder().method(kAccStatic, "<init>:()V", "return"),
                   "Method \"<init>\" has illegal");
  expect_malformed(ClassBuilder().method(0, "<clinit>:()V", "return"), "Method \"<clinit>\" has illegal");
}

TEST(FormatCheck, Code) {
  expect_malformed(ClassBuilder().method_with(0, "m:()V"), "Method \"m\" is neither native nor abstract");
  expect_malformed(ClassBuilder().method(kAccAbstract, "m:()V", "return"),
                   "Method \"m\" is native or abstract");
  expect_malformed(ClassBuilder().method(0, "m:()V", ""), "Method \"m\" has invalid code length 0");
  expect_malformed(ClassBuilder().limits(1, 2).method(0, "m:(J)V", "return"), "The arguments of method");
  expect_malformed(ClassBuilder().method(0, "m:()V", "a: return .catch a a a any"),
                   "Illegal exception table range");
  expect_malformed(ClassBuilder().method(0, "m:()V", "a: return b: .catch a b b any"),
                   "Illegal exception table handler");
}

TEST(FormatCheck, DebugTables) {
  struct Variable {
    const char* table;
    int length;
    int slot;
  };
  const auto with_variables = [](const std::vector<Variable>& variables) {
    ClassBuilder builder;
    ClassBuilder::Attributes tables;
    for (const auto [table, length, slot] : variables) {
      ByteWriter row =
          ByteWriter().u2(0).u2(length).index(builder.pool.utf8("v")).index(builder.pool.utf8("J")).u2(slot);
      tables.push_back(builder.pool.attribute(table, ByteWriter().table({row})));
    }
    return builder.method_with(0, "m:()V", {builder.code("return", tables)});
  };
  const char* plain = "LocalVariableTable";
  const char* generic = "LocalVariableTypeTable";
  expect_accepted(with_variables({{generic, 1, 6}, {plain, 1, 6}}));
  expect_malformed(with_variables({{plain, 2, 0}}), "The range of local variable");
  expect_malformed(with_variables({{plain, 1, 7}}), "Invalid index 7");
  expect_malformed(with_variables({{plain, 1, 0}, {plain, 1, 0}}), "Duplicate entry in LocalVariableTable");
  expect_malformed(with_variables({{plain, 1, 0}, {generic, 1, 2}}),
                   "Variable \"v\" is in LocalVariableTypeTable");
  expect_malformed(
      with([](ClassBuilder& builder, PoolBuilder& pool) {
        builder.method_with(
            0, "m:()V",
            {builder.code("return", {pool.attribute("LineNumberTable", ByteWriter().u2(1).u2(1).u2(9))})});
      }),
      "Invalid pc 1");
}

TEST(FormatCheck, ClassAttributes) {
  // In every builder, entry 1 is text and entry 2 is the class itself.
  const ByteWriter text = ByteWriter().u2(1);
  const ByteWriter self = ByteWriter().u2(2);
  const ByteWriter inner = ByteWriter().u2(2).u2(0).u2(0).u2(0);
  expect_malformed(ClassBuilder().attribute("SourceFile", text).attribute("SourceFile", text),
                   "Multiple SourceFile");
  expect_malformed(ClassBuilder().attribute("SourceFile", ByteWriter().u1(0)),
                   "Wrong SourceFile attribute length 1");
  expect_malformed(ClassBuilder().attribute("Deprecated", text), "Wrong Deprecated attribute length 2");
  expect_malformed(ClassBuilder().attribute("NestHost", text),
                   "Invalid constant pool index 1 for the nest host");
  expect_malformed(ClassBuilder().attribute("NestHost", self).attribute("NestMembers", ByteWriter().u2(0)),
                   "Conflicting");
  expect_malformed(
      ClassBuilder().flags(kAccFinal).attribute("PermittedSubclasses", ByteWriter().table({self})),
      "A final class");
  expect_malformed(ClassBuilder().attribute("InnerClasses", ByteWriter().table({inner, inner})),
                   "Duplicate entry in InnerClasses");
  expect_malformed(ClassBuilder().attribute("InnerClasses", ByteWriter().u2(1).u2(2).u2(2).u4(0)),
                   "Class Sample is its own outer");
}

TEST(FormatCheck, TrustSkipsNamesButNotIndices) {
  expect_outcome(ClassBuilder().field(0, "a;b:I"), "accepted", {.trusted = true});
  expect_outcome(with_entry(kClass, ByteWriter().u2(900)), "ClassFormatError", {.trusted = true});
}

TEST(FormatCheck, AHugeCountInASmallFileAllocatesLittle) {
  std::vector<uint8_t> bytes = ClassBuilder().bytes();
  bytes[bytes.size() - 4] = 0xff;  // The count of methods.
  Arena arena;
  EXPECT_FALSE(parse_class_file(bytes, arena).ok());
  EXPECT_LT(arena.used(), 1 * KiB);
}

}  // namespace
}  // namespace cortado
