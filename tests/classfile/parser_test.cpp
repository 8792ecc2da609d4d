// What the parser makes of well-formed classes.
#include "classfile/parser.h"

#include <gtest/gtest.h>

#include "tests/classfile/class_builder.h"

namespace cortado {
namespace {

class Parser : public testing::Test {
 protected:
  const ClassFile& parse(const ParseOptions& options = {}) {
    const ParseResult result = parse_class_file(arena_.copy<uint8_t>(builder_.bytes()), arena_, options);
    if (!result.ok()) fatal("{}", result.error.message);
    return *result.file;
  }

  ByteWriter text_attribute(std::string_view name, std::string_view text) {
    return pool_.attribute(name, ByteWriter().index(pool_.utf8(text)));
  }

  Arena arena_;
  ClassBuilder builder_{"p/Sample", "p/Base"};
  PoolBuilder& pool_ = builder_.pool;
};

TEST_F(Parser, ReadsTheClassAndItsSupertypes) {
  builder_.version(52, 3).implements("p/I").implements("p/J");
  const ClassFile& file = parse();
  EXPECT_EQ(file.major_version, 52);
  EXPECT_EQ(file.minor_version, 3);
  EXPECT_EQ(file.name.view(), "p/Sample");
  EXPECT_EQ(file.super_name.view(), "p/Base");
  ASSERT_EQ(file.interfaces.size(), 2U);
  EXPECT_EQ(file.pool.class_name(file.interfaces[1]).view(), "p/J");
  EXPECT_FALSE(file.is_sealed());
  EXPECT_FALSE(file.optional_utf8(file.source_file));
}

TEST_F(Parser, ReadsNumbers) {
  const CpIndex integer = pool_.int_value(-7);
  const CpIndex big = pool_.long_value(-0x123456789a);
  const CpIndex single = pool_.float_value(1.5F);
  const CpIndex precise = pool_.double_value(-2.25);
  const ConstantPool& pool = parse().pool;
  EXPECT_EQ(pool.int_value(integer), -7);
  EXPECT_EQ(pool.long_value(big), -0x123456789a);
  EXPECT_EQ(pool.float_value(single), 1.5F);
  EXPECT_EQ(pool.double_value(precise), -2.25);
  EXPECT_EQ(pool.tag(static_cast<CpIndex>(raw(big) + 1)), CpTag::kInvalid);
  EXPECT_EQ(pool.tag(CpIndex{pool.size()}), CpTag::kInvalid);
}

TEST_F(Parser, ReadsSymbolicReferences) {
  const CpIndex method = pool_.member_ref(CpTag::kMethodref, "p/C.m:(I)V");
  const CpIndex handle = pool_.method_handle(ReferenceKind::kInvokeVirtual, method);
  const CpIndex type = pool_.method_type("()J");
  builder_.bootstrap_method("p/C.unused:()V");
  const CpIndex site = pool_.dynamic(CpTag::kInvokeDynamic,
                                     builder_.bootstrap_method("p/C.link:()V", {handle, type}), "go:()I");
  const ClassFile& file = parse();
  EXPECT_EQ(file.pool.class_name(file.pool.member_ref(method).holder).view(), "p/C");
  EXPECT_EQ(file.pool.member_ref(method).descriptor.view(), "(I)V");
  EXPECT_EQ(file.pool.method_handle(handle).kind, ReferenceKind::kInvokeVirtual);
  EXPECT_EQ(file.pool.method_handle(handle).member, method);
  EXPECT_EQ(file.pool.method_type(type).view(), "()J");
  EXPECT_EQ(file.pool.dynamic(site).name.view(), "go");
  EXPECT_EQ(file.pool.dynamic(site).bootstrap_index, 1);
  EXPECT_EQ(file.bootstrap_methods[1].arguments[1].get(), type);
}

TEST_F(Parser, InternsTextOnlyWhenAsked) {
  const std::string text = fmt::format("text that only this run has: {}", symbol_table_usage().symbols);
  const CpIndex string = pool_.string(text);
  const ConstantPool& pool = parse().pool;
  EXPECT_EQ(pool.string_text(string), text);
  EXPECT_FALSE(Symbol::find(text));
  const Symbol symbol = pool.string(string);
  EXPECT_EQ(symbol, Symbol::find(text));
  EXPECT_EQ(pool.string_text(string), text);
}

TEST_F(Parser, OnlyStaticFieldsHaveConstantValues) {
  const CpIndex seven = pool_.int_value(7);
  const ByteWriter value = pool_.attribute("ConstantValue", ByteWriter().index(seven));
  builder_.field(kAccStatic, "a:B", {value})
      .field(0, "b:I", {value, text_attribute("Signature", "TT;"), pool_.attribute("Synthetic", {})});
  const ClassFile& file = parse();
  EXPECT_EQ(file.fields[0].constant_value, seven);
  EXPECT_EQ(file.fields[0].type(), BasicType::kByte);
  EXPECT_EQ(file.fields[1].constant_value, kNoCpIndex);
  EXPECT_EQ(file.optional_utf8(file.fields[1].signature).view(), "TT;");
  EXPECT_TRUE(file.fields[1].flags.is_synthetic());
}

TEST_F(Parser, ReadsAMethodAndItsCode) {
  builder_.limits(3, 5).method_with(
      kAccPublic, "m:(JI)V",
      {builder_.code("nop a: nop b: return c: .frame |p/E athrow .catch a b c p/E"),
       pool_.attribute("Exceptions", ByteWriter().u2(1).index(pool_.class_ref("p/E"))),
       pool_.attribute("MethodParameters", ByteWriter().u1(1).index(pool_.utf8("first")).u2(kAccFinal))});
  builder_.method_with(kAccNative | kAccStatic, "n:()V");
  const ClassFile& file = parse();
  const MethodInfo& method = file.methods[0];
  EXPECT_EQ(method.argument_slots, 4);
  EXPECT_EQ(method.code->max_stack, 3);
  EXPECT_EQ(method.code->max_locals, 5);
  EXPECT_EQ(method.code->bytes.size(), 4U);
  EXPECT_FALSE(method.code->stack_map_table.empty());
  EXPECT_TRUE(method.code->handlers[0].covers(Bci{1}));
  EXPECT_FALSE(method.code->handlers[0].covers(Bci{2}));
  EXPECT_EQ(method.code->handlers[0].handler, Bci{3});
  EXPECT_EQ(method.code->handlers[0].catch_type, method.exceptions[0].get());
  EXPECT_EQ(file.pool.utf8_text(method.parameters[0].name), "first");
  EXPECT_TRUE(method.has_parameters_attribute());
  EXPECT_FALSE(file.methods[1].has_parameters_attribute());
  EXPECT_EQ(file.find_method(Symbol::intern("n"), Symbol::intern("()V"))->code, nullptr);
}

TEST_F(Parser, JoinsLineTablesInAnyOrder) {
  const auto line = [&](int start, int number) {
    return pool_.attribute("LineNumberTable", ByteWriter().u2(1).u2(start).u2(number));
  };
  builder_.method_with(0, "m:()V", {builder_.code("nop nop nop nop return", {line(3, 30), line(1, 10)})});
  const Code& code = *parse().methods[0].code;
  EXPECT_EQ(code.line_number_at(Bci{0}), -1);
  EXPECT_EQ(code.line_number_at(Bci{1}), 10);
  EXPECT_EQ(code.line_number_at(Bci{2}), 10);
  EXPECT_EQ(code.line_number_at(Bci{4}), 30);
}

TEST_F(Parser, FindsALocalVariableWithinItsRange) {
  const ByteWriter table =
      ByteWriter().u2(1).u2(1).u2(1).index(pool_.utf8("count")).index(pool_.utf8("I")).u2(2);
  builder_.method_with(0, "m:()V",
                       {builder_.code("nop nop return", {pool_.attribute("LocalVariableTable", table)})});
  const ClassFile& file = parse();
  const Code& code = *file.methods[0].code;
  EXPECT_EQ(file.pool.utf8_text(code.local_variable_at(Bci{1}, 2)->name), "count");
  EXPECT_EQ(code.local_variable_at(Bci{0}, 2), nullptr);
  EXPECT_EQ(code.local_variable_at(Bci{2}, 2), nullptr);
  EXPECT_EQ(code.local_variable_at(Bci{1}, 1), nullptr);
}

TEST_F(Parser, ReadsTheAttributesOfTheClass) {
  const CpIndex outer = pool_.class_ref("p/Outer");
  const CpIndex method = pool_.name_and_type("m:()V");
  builder_.attribute("SourceFile", ByteWriter().index(pool_.utf8("Sample.java")))
      .attribute("InnerClasses", ByteWriter()
                                     .u2(1)
                                     .index(pool_.class_ref("p/Sample"))
                                     .index(outer)
                                     .u2(0)
                                     .u2(kAccPrivate | kAccStatic))
      .attribute("EnclosingMethod", ByteWriter().index(outer).index(method))
      .attribute("NestHost", ByteWriter().index(outer))
      .attribute("PermittedSubclasses", ByteWriter().u2(1).index(outer))
      .attribute("Record", ByteWriter()
                               .u2(1)
                               .index(pool_.utf8("x"))
                               .index(pool_.utf8("I"))
                               .table({text_attribute("Signature", "TT;")}));
  const ClassFile& file = parse();
  EXPECT_EQ(file.optional_utf8(file.source_file).view(), "Sample.java");
  EXPECT_EQ(file.inner_classes[0].outer, outer);
  EXPECT_EQ(file.inner_classes[0].flags.bits, kAccPrivate | kAccStatic);
  EXPECT_EQ(file.enclosing_method.method, method);
  EXPECT_EQ(file.nest_host, outer);
  EXPECT_TRUE(file.is_sealed());
  EXPECT_TRUE(file.has_record_attribute);
  EXPECT_EQ(file.record_components[0].name.view(), "x");
  EXPECT_EQ(file.optional_utf8(file.record_components[0].signature).view(), "TT;");
}

TEST_F(Parser, SkipsAttributesThatAreUnknownMisplacedOrTooNew) {
  builder_.version(54)
      .attribute("Unheard", ByteWriter().u1(1))
      .attribute("Code", {})
      .attribute("NestHost", ByteWriter().u1(1));
  EXPECT_EQ(parse().nest_host, kNoCpIndex);
}

TEST_F(Parser, HonoursVmAnnotationsOnlyWhenPrivileged) {
  // @Other(v = {E.C, @Other(v = 1)}) @Hidden
  const CpIndex other = pool_.utf8("LOther;");
  ByteWriter body;
  body.u2(2)
      .index(other)
      .u2(1)
      .index(other)
      .u1('[')
      .u2(2)
      .u1('e')
      .u4(0)
      .u1('@')
      .index(other)
      .u2(1)
      .index(other)
      .u1('I')
      .u2(0);
  body.index(pool_.utf8("Ljdk/internal/vm/annotation/Hidden;")).u2(0);
  builder_.method_with(kAccNative, "m:()V",
                       {pool_.attribute("RuntimeVisibleAnnotations", body),
                        pool_.attribute("AnnotationDefault", ByteWriter().u1('Z').u2(1))});
  EXPECT_TRUE(parse({.privileged = true}).methods[0].vm_annotations.has(VmAnnotation::kHidden));
  const MethodInfo& method = parse().methods[0];
  EXPECT_EQ(method.vm_annotations.bits, 0);
  EXPECT_TRUE(std::ranges::equal(method.annotations->declared, body.bytes));
  EXPECT_EQ(method.annotations->default_value.size(), 3U);
  EXPECT_TRUE(method.annotations->parameters.empty());
}

TEST_F(Parser, RepairsTheFlagsThatOldCompilersGotWrong) {
  builder_ = ClassBuilder();
  builder_.version(48).flags(kAccInterface | kAccSuper).method(kAccPublic, "<clinit>:()V", "return");
  const ClassFile& file = parse();
  EXPECT_TRUE(file.flags.is_abstract());
  EXPECT_EQ(file.methods[0].flags.bits, kAccStatic);
}

}  // namespace
}  // namespace cortado
