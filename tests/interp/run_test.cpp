#include "interp/run.h"

#include "tests/engine_fixture.h"

namespace cortado {
namespace {

using Superinstructions = EngineTest;

TEST_F(Superinstructions, ForwardEachResultToTheInputsThatReadIt) {
  Method& method = assemble("(II)I", "iload_0 iload_1 iadd dup iload_1 iadd swap iadd ireturn");
  const cortado::Run run = cortado::Run::at(*method.slot_code, 0);
  ASSERT_EQ(run.length, 3);
  EXPECT_EQ(run.forwarded[1], 0b01);
  EXPECT_EQ(run.forwarded[2], 0b01);
  EXPECT_EQ(run.forwarded_past[2], 0b10);
  EXPECT_EQ(call(method, {1, 10}).as_int(), 32);
}

TEST_F(Superinstructions, ForwardOnlyTheLaterOfTwoResultsInOneSlot) {
  Method& method = assemble("(I)I", "iinc 0 1 iinc 0 2 iinc 0 4 iload_0 ireturn");
  EXPECT_EQ(cortado::Run::at(*method.slot_code, 0).forwarded_past[2], 0);
  EXPECT_EQ(call(method, {0}).as_int(), 7);
}

TEST_F(Superinstructions, GrowWhenTheNextInstructionIsLinked) {
  Method& method =
      assemble("()I", "getstatic java/lang/Integer.SIZE:I getstatic java/lang/Long.SIZE:I iadd ireturn");
  EXPECT_EQ(cortado::Run::at(*method.slot_code, 0).length, 1);
  EXPECT_EQ(call(method).as_int(), 96);
  const Instruction& first = method.slot_code.load()->instructions[0];
  EXPECT_NE(first.handler, engines.interpreter->handler_for(first.form));
  EXPECT_EQ(call(method).as_int(), 96);
}

TEST_F(Superinstructions, AGetterNeedsNoFrameOnceItHasRun) {
  Method& method = assemble("(I)I", R"(
      iload_0 ifeq none
      new java/util/LinkedList dup invokespecial java/util/LinkedList.<init>:()V
      dup dup invokevirtual java/util/LinkedList.add:(Ljava/lang/Object;)Z pop goto ask
      none: aconst_null
      ask: invokevirtual java/util/LinkedList.size:()I ireturn)");
  for (int i = 0; i < 3; ++i) EXPECT_EQ(call(method, {1}).as_int(), 1);
  const std::span<const Instruction> instructions = method.slot_code.load()->instructions;
  EXPECT_TRUE(instructions[instructions.size() - 2].form.has(Form::kAccessor));
  EXPECT_TRUE(thrown_by(method, {0}).starts_with("java.lang.NullPointerException"));
}

}  // namespace
}  // namespace cortado
