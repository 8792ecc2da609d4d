#include "code/compiled_method.h"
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
