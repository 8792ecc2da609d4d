#include "classfile/verifier/verifier.h"

#include <gtest/gtest.h>

#include "classfile/parser.h"
#include "tests/classfile/class_builder.h"
#include "tests/classfile/java_base.h"

namespace cortado {
namespace {

constexpr std::string_view kAccepted = "accepted";

std::string verdict_on(ClassBuilder builder) {
  static JavaBase java_base;
  Arena arena;
  const std::vector<uint8_t> bytes = builder.bytes();
  const ParseResult parsed = parse_class_file(bytes, arena);
  if (!parsed.ok()) fatal("{}", parsed.error.message);
  const Result<Verdict> verdict = java_base.verify(*parsed.file);
  if (!verdict.ok()) return "a class is missing";
  if (verdict.value().accepted()) return std::string(kAccepted);
  return (verdict.value().kind == Verdict::Kind::kClassFormatError ? "ClassFormatError: " : "") +
         verdict.value().message;
}

void expect_verdict(const ClassBuilder& builder, std::string_view start, std::string_view code = "") {
  const std::string verdict = verdict_on(builder);
  EXPECT_TRUE(verdict.starts_with(start)) << code << "\ngave: " << verdict << "\nexpected: " << start;
}

// Of a static method with four stack slots and four locals.
void expect_static(std::string_view descriptor, std::string_view code, std::string_view start) {
  expect_verdict(ClassBuilder().limits(4, 4).method(kAccStatic, fmt::format("f:{}", descriptor), code), start,
                 code);
}

// Of a method in a class with a protected field and constructor in its superclass.
void expect_in_subclass(std::string_view member, std::string_view code, std::string_view start) {
  ClassBuilder builder("Sample", "java/io/FilterInputStream");
  expect_verdict(builder.implements("java/util/List").field(0, "x:I").method(0, member, code), start, code);
}

void expect_constructor(const std::string& code, std::string_view start) {
  expect_verdict(ClassBuilder().field(0, "x:I").method(0, "<init>:()V", code), start, code);
}

void expect_assignable(std::string_view from, std::string_view to, std::string_view start) {
  expect_static(fmt::format("({}){}", from, to), "aload_0 areturn", start);
}

void expect_stack_map(const ByteWriter& table, std::string_view code, std::string_view start) {
  ClassBuilder builder;
  builder.limits(2, 4).method_with(kAccStatic, "f:(I)V",
                                   {builder.code(code, {builder.pool.attribute("StackMapTable", table)})});
  expect_verdict(builder, start, code);
}

constexpr std::string_view kBadOperand = "Bad type on operand stack";
constexpr std::string_view kBadLocal = "Bad local variable type";
constexpr const char* kSuperCall = " aload_0 invokespecial java/lang/Object.<init>:()V ";

TEST(Verifier, TheMessageNamesTypesMethodAndInstruction) {
  expect_static("()I", "nop fconst_0 ireturn",
                "Bad type on operand stack: float is not assignable to int in method Sample.f()I at offset 2 "
                "(ireturn)");
}

TEST(Verifier, TheStackStaysWithinItsLimits) {
  expect_static("()V", "lconst_0 lconst_0 return", kAccepted);
  expect_static("()V", "lconst_0 lconst_0 iconst_0 return", "Operand stack overflow");
  expect_static("()V", "lconst_0 lconst_0 dup2 return", "Operand stack overflow");
  expect_static("()V", "pop return", "Operand stack underflow");
  expect_static("()V", "iconst_0 iadd return", "Operand stack underflow");
}

TEST(Verifier, ShufflesKeepLongsWhole) {
  for (const char* code :
       {"lconst_0 pop", "lconst_0 dup", "lconst_0 swap", "lconst_0 iconst_0 swap", "lconst_0 iconst_0 pop2",
        "lconst_0 iconst_0 dup_x1", "iconst_0 lconst_0 dup_x2", "lconst_0 iconst_0 dup2_x1"}) {
    expect_static("()V", fmt::format("{} return", code), "The instruction would split");
  }
  expect_static("()I", "lconst_0 iconst_0 dup_x2 pop pop2 ireturn", kAccepted);
  expect_static("()F", "fconst_0 iconst_0 swap freturn", kAccepted);
  expect_static("()V", "iconst_0 .frame |T pop return", kBadOperand);
}

TEST(Verifier, LocalsHoldWhatWasStored) {
  expect_static("(F)I", "iload_0 ireturn", kBadLocal);
  expect_static("(F)V", "iinc 0 1 return", kBadLocal);
  expect_static("(I)V", "aload_0 return", kBadLocal);
  expect_static("()V", "iload_1 return", kBadLocal);
  expect_static("(J)V", "iconst_0 istore_1 lload_0 return", kBadLocal);
  expect_static("(IJ)V", "lconst_0 lstore_0 lload_1 return", kBadLocal);
  expect_static("(JJ)J", "lconst_0 lstore_1 iconst_0 istore_3 lload_1 lreturn", kAccepted);
  expect_static("()V", "lconst_0 lstore_3 return", "Illegal local variable number 4");
  expect_static("()V", "wide iload 300 return", "Illegal local variable number 300");
}

TEST(Verifier, ReturnsMatchTheDescriptor) {
  expect_static("()Z", "iconst_0 ireturn", kAccepted);
  expect_static("()J", "iconst_0 ireturn", "Wrong return instruction");
  expect_static("()I", "return", "Wrong return instruction");
  expect_static("()V", "aconst_null areturn", "Wrong return instruction");
}

TEST(Verifier, FollowsTheClassHierarchy) {
  expect_assignable("Ljava/lang/Integer;", "Ljava/lang/Number;", kAccepted);
  expect_assignable("Ljava/lang/Number;", "Ljava/lang/Integer;", kBadOperand);
  expect_assignable("Ljava/lang/Object;", "Ljava/lang/Runnable;", kAccepted);
  expect_assignable("[[Ljava/lang/Integer;", "[[Ljava/lang/Number;", kAccepted);
  expect_assignable("[[I", "[Ljava/lang/Cloneable;", kAccepted);
  expect_assignable("[I", "[Ljava/lang/Object;", kBadOperand);
  expect_assignable("[B", "[Z", kBadOperand);
  expect_assignable("[I", "Ljava/lang/Runnable;", kBadOperand);
  expect_assignable("Ljava/lang/Object;", "[I", kBadOperand);
  expect_static("()V", "ldc \"text athrow", kBadOperand);
}

TEST(Verifier, LoadsAClassOnlyWhenNamesCannotDecide) {
  expect_assignable("Lp/Missing;", "Lp/Missing;", kAccepted);
  expect_assignable("Lp/Missing;", "Ljava/lang/Object;", kAccepted);
  expect_assignable("Lp/Missing;", "Ljava/lang/Runnable;", kAccepted);
  expect_assignable("Lp/Missing;", "Ljava/lang/Number;", "a class is missing");
}

TEST(Verifier, ArrayInstructionsMatchTheirArrays) {
  expect_static("([Z)I", "aload_0 iconst_0 baload ireturn", kAccepted);
  expect_static("([I)I", "aload_0 iconst_0 baload ireturn", kBadOperand);
  expect_static("([[J)J", "aload_0 iconst_0 aaload iconst_0 laload lreturn", kAccepted);
  expect_static("([I)V", "aload_0 iconst_0 aconst_null aastore return", kBadOperand);
  expect_static("()[I", "aconst_null iconst_0 aaload areturn", kAccepted);
  expect_static("(Ljava/lang/Object;)I", "aload_0 arraylength ireturn", kBadOperand);
  expect_static("()[[I", "iconst_1 anewarray [I areturn", kAccepted);
}

TEST(Verifier, OperandsMeetTheStaticConstraints) {
  expect_static("()V", ".byte 240 return", "Bad instruction");
  expect_static("()V", "ldc 1L return", "Constant pool entry 5 is of the wrong size");
  expect_static("()V", "ldc #1 return", "Constant pool entry 1 is not loadable");
  expect_static("()V", "getstatic #900 return", "Constant pool entry 900 is not a field");
  expect_static("()V", "new #1 return", "Constant pool entry 1 is not a class");
  expect_static("()V", "invokestatic #2 return", "Constant pool entry 2 is of the wrong kind");
  expect_static("()V", "new [I return", "Illegal use of new");
  expect_static("()V", "iconst_1 newarray 3 return", "Illegal primitive array type 3");
  expect_static("()V", "iconst_1 dup multianewarray [I 2 return", "Illegal number of array dimensions");
  expect_static("()V", fmt::format("iconst_1 anewarray {}I return", std::string(255, '[')),
                "Illegal number of array");
  expect_static("()V", "aconst_null invokevirtual java/lang/Object.<init>:()V return",
                "Illegal call to <init>");
  expect_static("()V", "iconst_0 lookupswitch a 2=a,1=a a: .frame | return", "The keys of a lookupswitch");
  expect_static("()V", "jsr a a: return", "Subroutines");
  expect_verdict(ClassBuilder().version(51).method(0, "f:()V", "invokestatic interface:I.m:()V return"),
                 "Constant pool entry");

  ClassBuilder builder;
  const CpIndex run = builder.pool.member_ref(CpTag::kInterfaceMethodref, "java/lang/Runnable.run:()V");
  builder.method(0, "f:()V",
                 fmt::format("aconst_null .byte 185 .byte 0 .byte {} .byte 2 .byte 0 return", run));
  expect_verdict(builder, "The last two operand bytes must be 1 and 0");
}

TEST(Verifier, DynamicEntriesHaveTheTypesOfTheirDescriptors) {
  ClassBuilder builder;
  const uint16_t bootstrap = builder.bootstrap_method("C.link:()V");
  const CpIndex constant = builder.pool.dynamic(CpTag::kDynamic, bootstrap, "c:J");
  const CpIndex site = builder.pool.dynamic(CpTag::kInvokeDynamic, bootstrap, "s:(J)F");
  expect_verdict(
      builder.method(0, "f:()F", fmt::format("ldc2_w #{} invokedynamic #{} freturn", constant, site)),
      kAccepted);
  expect_verdict(builder.method(0, "g:()V", fmt::format("iconst_0 invokedynamic #{} return", site)),
                 kBadOperand);
}

TEST(Verifier, ControlFlowAgreesWithTheStackMaps) {
  expect_static("()V", "nop", "Control flow falls off");
  expect_static("()V", "goto a a: return", "Expecting a stack map frame at branch target 3");
  expect_static("()V", "return nop", "Expecting a stack map frame after");
  expect_static("()V", ".byte 17 a: .frame | nop nop goto a",
                "The stack map frame at offset 1 is not at an instruction");
  expect_static("(I)V", "goto a a: .frame F| return", "Local 0 holds int");
  expect_static("(I)V", "nop .frame F| return", "Local 0 holds int");
  expect_static("(I)V", "a: .frame I| fconst_0 fstore_0 goto a", "Local 0 holds float");
  expect_static("(I)V", "iload_0 ifeq a iconst_1 a: .frame I| return", "The operand stack has 1 slots");
  expect_static("()V", "iconst_0 goto a a: .frame |F return", "Stack slot 0 holds int");
  expect_static("(I)V", "iload_0 tableswitch a 0=a,1=b a: .frame I| return b: .frame F| return",
                "Local 0 holds int");
  expect_static("(I)V", "nop .frame | iload_0 return", kBadLocal);
}

TEST(Verifier, HandlersSeeTheLocalsBeforeEachCoveredInstruction) {
  const auto guarded = [](const char* inside, const char* after) {
    return fmt::format("a: {} b: {} return c: .frame I|java/lang/Throwable athrow .catch a b c any", inside,
                       after);
  };
  expect_static("(I)V", guarded("fconst_0 fstore_0", "nop"), kAccepted);
  expect_static("(I)V", guarded("fconst_0 fstore_0 nop", ""), "Local 0 holds float");
  expect_static("(F)V", guarded("nop", ""), "Local 0 holds float");
  expect_static("()V", "a: return b: athrow .catch a b b any",
                "Expecting a stack map frame at exception handler");
  expect_static("()V", "a: return b: .frame |java/lang/Error athrow .catch a b b any", "Stack slot 0 holds");
  expect_static("()V", "a: return b: .frame |T return .catch a b b java/lang/String", "Catch type");
  expect_static("()V", "a: .byte 16 b: nop c: .frame |T return .catch a b c any",
                "ClassFormatError: The exception table entry");
}

TEST(Verifier, AnObjectIsConstructedOnceBeforeUse) {
  const std::string construct = " invokespecial java/lang/Object.<init>:()V ";
  expect_static("()Ljava/lang/Object;", "new java/lang/Object dup astore_0" + construct + "aload_0 areturn",
                kAccepted);
  expect_static("()Ljava/lang/Object;", "new java/lang/Object areturn", kBadOperand);
  expect_static("()V", "new java/lang/Object checkcast java/lang/Object return", kBadOperand);
  expect_static("()V", "new java/lang/Object dup" + construct + construct + "return", kBadOperand);
  expect_static("()V", "new java/lang/String" + construct + "return",
                "Call to a constructor of java/lang/Object");
  expect_static("()V", "return a: .frame |@a new java/lang/Object return", "An earlier object");
  expect_static("()V", "return a: .frame @a| new java/lang/Object aload_0 return", kBadLocal);
  expect_static("()V", "return .frame |@a" + construct + "a: new #900 return",
                "Constant pool entry 900 is not a class");
  expect_static("()V",
                "n: new java/lang/Object dup astore_0 a:" + construct +
                    "b: return c: .frame @n|T return .catch a b c any",
                "Local 0 holds 'java/lang/Object'");
}

TEST(Verifier, AConstructorCallsAnotherFirst) {
  const std::string super_call = kSuperCall;
  expect_constructor(super_call + "return", kAccepted);
  expect_constructor("aload_0 invokespecial Sample.<init>:()V return", kAccepted);
  expect_constructor("return", "Constructor must call");
  expect_constructor("aconst_null astore_0 .frame | return",
                     "The stack map frame at offset 2 expects `this`");
  expect_constructor("aload_0 invokespecial java/lang/String.<init>:()V return", "Call to a constructor");
  expect_constructor("aload_0 iconst_1 putfield Sample.x:I" + super_call + "return", kAccepted);
  expect_constructor("aload_0 iconst_1 putfield Sample.inherited:I" + super_call + "return", kBadOperand);
  expect_constructor("aload_0 getfield Sample.x:I" + super_call + "return", kBadOperand);
  expect_constructor("a:" + super_call + "b: return c: .frame |T return .catch a b c any",
                     "The stack map frame at offset 5 expects `this`");
}

TEST(Verifier, ProtectedMembersAreReachedOnlyThroughThisClass) {
  const std::string field = " getfield java/io/FilterInputStream.in:Ljava/io/InputStream; return";
  const std::string clone = " invokevirtual java/lang/Object.clone:()Ljava/lang/Object; return";
  expect_in_subclass("f:()V", "aload_0" + field, kAccepted);
  expect_in_subclass("f:(Ljava/io/DataInputStream;)V", "aload_1" + field, "Bad access to protected");
  expect_in_subclass("f:(Ljava/lang/Object;)V", "aload_1" + clone, "Bad access to protected");
  expect_in_subclass("f:([I)V", "aload_1" + clone, kAccepted);
  expect_in_subclass("f:([I)V", "aload_1 invokevirtual java/lang/Object.finalize:()V return",
                     "Bad access to protected");
  expect_in_subclass("f:()V",
                     "new java/io/FilterInputStream aconst_null invokespecial "
                     "java/io/FilterInputStream.<init>:(Ljava/io/InputStream;)V return",
                     "Bad access to protected");
}

TEST(Verifier, InvokespecialStaysWithinTheSupertypes) {
  expect_in_subclass("f:()V", "aload_0 invokespecial java/io/InputStream.close:()V return", kAccepted);
  expect_in_subclass("f:()V", "aload_0 invokespecial interface:java/util/List.clear:()V return", kAccepted);
  expect_in_subclass("f:()V", "aload_0 invokespecial interface:java/util/Collection.clear:()V return",
                     "java/util/Collection is neither");
  expect_in_subclass("f:()V", "aload_0 invokespecial java/lang/Thread.run:()V return",
                     "java/lang/Thread is neither");
  expect_in_subclass("f:(Ljava/io/InputStream;)V",
                     "aload_1 invokespecial java/io/InputStream.close:()V return", kBadOperand);
}

TEST(StackMaps, CompactFormsBuildOnThePreviousFrame) {
  // Append a long at 2, chop it at 3, then an int on the stack at 4.
  const ByteWriter table = ByteWriter().u2(3).u1(252).u2(2).u1(4).u1(250).u2(0).u1(64).u1(1);
  expect_stack_map(table, "lconst_0 lstore_1 nop iload_0 return", kAccepted);
  expect_stack_map(table, "lconst_0 lstore_1 nop iload_1 return", kBadLocal);
  expect_stack_map(table, "dconst_0 dstore_1 nop iload_0 return", "Local 1 holds double");
}

TEST(StackMaps, MalformedTablesAreFormatErrors) {
  for (const ByteWriter& frame :
       {ByteWriter(), ByteWriter().u1(0).u1(0), ByteWriter().u1(200), ByteWriter().u1(249).u2(0),
        ByteWriter().u1(64).u1(9).u2(0), ByteWriter().u1(64).u1(7).u2(1), ByteWriter().u1(64).u1(8).u2(0),
        ByteWriter().u1(253).u2(0).u1(4).u1(4), ByteWriter().u1(255).u4(0).u2(2).u1(4).u1(1)}) {
    expect_stack_map(ByteWriter().u2(1).append(frame), "return", "ClassFormatError");
  }
}

// Copying the locals for each frame would take 30 GB here.
TEST(StackMaps, ManyFramesShareManyLocals) {
  constexpr int kCount = 60000;
  ByteWriter table = ByteWriter().u2(kCount).u1(255).u2(0).u2(kCount);
  table.bytes.resize(table.bytes.size() + kCount + 2 + (kCount - 1));  // Tops, no stack, same frames.
  std::string code;
  for (int i = 0; i < kCount; ++i) code += "nop ";
  ClassBuilder builder;
  builder.limits(0, kCount).method_with(
      kAccStatic, "f:()V", {builder.code(code + "return", {builder.pool.attribute("StackMapTable", table)})});
  expect_verdict(builder, kAccepted);
}

}  // namespace
}  // namespace cortado
