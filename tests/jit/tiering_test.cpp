#include "code/compiled_method.h"
#include "runtime/execution/installed_code.h"
#include "support/flags.h"
#include "tests/engine_fixture.h"

namespace cortado {
namespace {

using Tiering = EngineTest;

TEST_F(Tiering, CompilesAtTheThreshold) {
  Method& method = method_of("Tiers", "twice");
  for (uint32_t calls = 1; calls < flags().CompileThreshold; ++calls) call(method, {1});
  EXPECT_EQ(method.compiled, nullptr);
  EXPECT_EQ(call(method, {21}).as_int(), 42);
  ASSERT_NE(method.compiled, nullptr);
  EXPECT_EQ(method.entry, method.compiled.load()->entry());
}

TEST_F(Tiering, ReplacesARunningLoop) {
  Method& method = method_of("Tiers", "sumBelow");
  EXPECT_EQ(call(method, {100'000}).as_long(), 4'999'950'000);
  ASSERT_NE(method.compiled, nullptr);
  EXPECT_EQ(method.compiled.load()->loop_entries.size(), 1U);

  EXPECT_EQ(call(method, {3}).as_long(), 3);
  EXPECT_TRUE(method.compiled.load()->loop_entries.empty()) << "A call deserves code that knows its values.";
}

TEST_F(Tiering, RecompilesOnlyAfterSeveralTraps) {
  Method& method = compiled(method_of("Tiers", "withRarePath"));
  const CompiledMethod* first = method.compiled;
  EXPECT_EQ(call(method, {-5}).as_int(), -14);
  EXPECT_EQ(method.compiled, first);
  EXPECT_EQ(first->traps, 1U);

  for (int count = 2; count < 1000; ++count) ASSERT_EQ(call(method, {-5}).as_int(), count - 15);
  EXPECT_EQ(method.compilations, 2);
  ASSERT_NE(method.compiled, nullptr);
  EXPECT_EQ(method.compiled.load()->traps, 0U);
}

TEST_F(Tiering, EvictsOnlyCodeThatGetsNoCall) {
  Method& used = compiled(assemble("()I", "iconst_1 ireturn"));
  Method& unused = compiled(assemble("()I", "iconst_2 ireturn"));
  const CompiledMethod* code = used.compiled;
  for (int period = 0; period < 2; ++period) {
    {
      const FutexLock::Guard guard(code_lock);
      retire_cold_code();
    }
    EXPECT_EQ(call(used).as_int(), 1);
  }
  EXPECT_EQ(used.compiled, code);
  EXPECT_EQ(used.entry, code->entry());
  EXPECT_EQ(unused.compiled, nullptr);
  EXPECT_EQ(call(unused).as_int(), 2);
}

TEST_F(Tiering, InlinesAMethodThatClassesShareUntilOneDoesNot) {
  Method& method = interpreted(method_of("Tiers", "greet"));
  for (const int kind : {0, 1}) EXPECT_EQ(call(method, {kind}).as_int(), 1);
  const CompiledMethod* code = compiled(method).compiled;
  EXPECT_EQ(code->scopes.size(), 2U);
  EXPECT_EQ(call(method, {1}).as_int(), 1);
  EXPECT_EQ(code->traps, 0U);
  EXPECT_EQ(call(method, {2}).as_int(), 3);
  EXPECT_EQ(code->traps, 1U);
}

TEST_F(Tiering, ChecksAnIndexAgainForAnotherArray) {
  Method& method = interpreted(method_of("Tiers", "indexBoth"));
  EXPECT_EQ(call(method, {1}).as_int(), 0);
  EXPECT_EQ(thrown_by(compiled(method), {3}),
            "java.lang.ArrayIndexOutOfBoundsException: Index 3 out of bounds for length 2");
}

TEST_F(Tiering, KnowsOnlyTheLeastOfAnArraysLengths) {
  Method& method = interpreted(method_of("Tiers", "thirdOfFew"));
  const std::string error = thrown_by(method, {true});
  EXPECT_EQ(call(method, {false}).as_int(), 5);
  EXPECT_EQ(call(compiled(method), {false}).as_int(), 5);
  EXPECT_EQ(thrown_by(method, {true}), error);
  EXPECT_TRUE(error.ends_with("Index 2 out of bounds for length 2"));
}

TEST_F(Tiering, MaskedBitsOfADoubleServeAsBothTypes) {
  Method& method = interpreted(method_of("Tiers", "maskedBits"));
  EXPECT_EQ(call(method, {1.5000000001}).as_long(), 0x40080000 + 3);
  EXPECT_EQ(call(compiled(method), {1.5000000001}).as_long(), 0x40080000 + 3);
}

TEST_F(Tiering, KnowsATypeOnlyWhereItsTestHasPassed) {
  Method& method = interpreted(method_of("Tiers", "classify"));
  const auto check = [&] {
    EXPECT_EQ(call(method, {-1}).as_int(), 8);
    EXPECT_EQ(call(method, {1}).as_int(), 0);
    EXPECT_EQ(call(method, {-50}).as_int(), 108);
    EXPECT_TRUE(thrown_by(method, {50}).starts_with("java.lang.ClassCastException"));
  };
  check();
  compiled(method);
  check();
  EXPECT_EQ(method.compiled.load()->traps, 0U);
}

TEST_F(Tiering, AnOverridingClassStopsARunningFrame) {
  Method& method = interpreted(method_of("Tiers", "sumOfValues"));
  EXPECT_EQ(call(method, {-1}).as_int(), 10);
  // Were the callee inlined, its trap would take the frame out of compiled code first.
  mutable_flags().Inline = false;
  const CompiledMethod* code = compiled(method).compiled;
  mutable_flags().Inline = true;
  ASSERT_EQ(code->not_overridden.size(), 1U);

  EXPECT_EQ(call(method, {7}).as_int(), 307);
  EXPECT_EQ(code->traps, 0U);
  EXPECT_EQ(code->state, CompiledMethod::State::kInvalid);
}

}  // namespace
}  // namespace cortado
