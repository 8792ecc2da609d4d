#include "classfile/bytecode_printer.h"

#include <gtest/gtest.h>

#include <set>

#include "classfile/parser.h"
#include "tests/classfile/class_builder.h"
#include "tests/classfile/java_base.h"

namespace cortado {
namespace {

std::string listing(const std::string& code) {
  Arena arena;
  const std::vector<uint8_t> bytes = ClassBuilder().method(kAccStatic, "f:()V", code).bytes();
  const ClassFile& file = *parse_class_file(bytes, arena).file;
  std::string text;
  for (const Bytecode bytecode : Bytecodes(file.methods[0].code->bytes))
    text += (text.empty() ? "" : "; ") + to_text(bytecode, file.pool);
  return text;
}

TEST(BytecodePrinter, ShowsLocalsAndImmediates) {
  EXPECT_EQ(listing("iload_1 lstore 7 bipush -3 sipush 300 iinc 2 -1 wide iinc 300 1000 newarray 10"),
            "iload_1; lstore 7; bipush -3; sipush 300; iinc 2, -1; wide iinc 300, 1000; newarray int");
}

TEST(BytecodePrinter, SpellsOutConstantsAndMembers) {
  EXPECT_EQ(listing("ldc 70000 ldc 1.5F ldc2_w 5L ldc2_w 0.25D ldc p/C.class multianewarray [[I 2"),
            "ldc 70000; ldc 1.5f; ldc2_w 5L; ldc2_w 0.25d; ldc p/C; multianewarray [[I, 2");
  EXPECT_EQ(listing("getfield p/C.x:I invokeinterface p/I.f:(J)V"),
            "getfield p/C.x:I; invokeinterface p/I.f:(J)V");
}

TEST(BytecodePrinter, KeepsTextOnOneLine) {
  EXPECT_EQ(listing("ldc \"a\"\t\x1b\\\xc0\x80"), R"(ldc "a\"\t\u001b\\\u0000")");
}

TEST(BytecodePrinter, GivesTargetsAsBytecodeIndices) {
  EXPECT_EQ(listing("top: nop goto top"), "nop; goto 0");
  EXPECT_EQ(listing("a: nop b: lookupswitch a -5=b,9=a"), "nop; lookupswitch {-5: 1, 9: 0, default: 0}");
}

TEST(BytecodePrinter, NamesADynamicCallSite) {
  JavaBase java_base;
  const ClassFile& file = *java_base.load(Symbol::intern("java/util/function/Function"));
  std::set<std::string> lines;
  for (const MethodInfo& method : file.methods) {
    if (method.code == nullptr) continue;
    for (const Bytecode bytecode : Bytecodes(method.code->bytes)) lines.insert(to_text(bytecode, file.pool));
  }
  EXPECT_TRUE(lines.contains("invokedynamic #2:apply:()Ljava/util/function/Function;"));
}

}  // namespace
}  // namespace cortado
