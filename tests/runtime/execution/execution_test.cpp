// Stack walks, unwinding and intrinsics give the same answers in interpreted and in compiled frames.

#include "code/compiled_method.h"
#include "runtime/execution/intrinsics.h"
#include "tests/engine_fixture.h"

namespace cortado {
namespace {

class Execution : public EngineTest {
 protected:
  Method& subject(std::string_view name) { return interpreted(method_of("Frames", name)); }

  static bool has_inlined(const Method& method) { return method.compiled.load()->scopes.size() > 1; }

  std::optional<Op> intrinsic(std::string_view holder, std::string_view name, std::string_view descriptor) {
    const std::optional<Instruction> found = intrinsic_for(
        *initialized_class(holder).find_method(Symbol::intern(name), Symbol::intern(descriptor)));
    return found ? std::optional(found->form.op) : std::nullopt;
  }
};

TEST_F(Execution, AStackWalkShowsInlinedAndNativeMethods) {
  Method& method = subject("throughNative");
  for (const bool is_compiled : {false, true}) {
    if (is_compiled) {
      ASSERT_TRUE(has_inlined(compiled(method)));
    }
    call(method, {2});
    EXPECT_EQ(to_modified_utf8(call(subject("namesInTrace")).as_ref<String>()),
              "arraycopy copy throughNative");
  }
}

TEST_F(Execution, UnwindingUnlocksAndFindsTheMatchingHandler) {
  Method& method = subject("handle");
  EXPECT_EQ(call(method, {4}).as_int(), 3);
  // Twice, since a call to a native method is linked only once that method is bound.
  for (int i = 0; i < 2; ++i) EXPECT_EQ(call(method, {0}).as_int(), 102);
  ASSERT_TRUE(has_inlined(compiled(method)));
  EXPECT_EQ(call(method, {4}).as_int(), 3);
  EXPECT_EQ(call(method, {0}).as_int(), 102);
  EXPECT_EQ(method.compiled.load()->traps, 0U);
}

TEST_F(Execution, AHandlerThatWasNeverReachedRunsInterpreted) {
  Method& method = compiled(assemble(
      "(I)I", "bipush 9 istore_1 a: iload_1 iload_0 idiv ireturn b: iload_1 ireturn .catch a b b any"));
  EXPECT_EQ(call(method, {0}).as_int(), 9);
  EXPECT_EQ(method.compiled.load()->traps, 1U);
}

TEST_F(Execution, FramesKeepTheirObjectsAcrossACollection) {
  Method& method = subject("keepAcrossCollection");
  EXPECT_EQ(call(method, {5}).as_int(), 11);
  EXPECT_EQ(call(compiled(method), {6}).as_int(), 13);
}

TEST_F(Execution, AStackOverflowReleasesEveryLock) {
  subject("recurse");
  EXPECT_TRUE(call(subject("overflowsAndUnlocks")).as_bool());
  compiled(subject("recurse"));
  EXPECT_TRUE(call(subject("overflowsAndUnlocks")).as_bool());
}

TEST_F(Execution, IntrinsicsMatchByNameAndDescriptor) {
  constexpr std::string_view kUnsafe = "jdk/internal/misc/Unsafe";
  EXPECT_EQ(intrinsic("java/lang/Math", "min", "(II)I"), Op::kMin);
  EXPECT_EQ(intrinsic("java/lang/Math", "min", "(DD)D"), std::nullopt);
  EXPECT_EQ(intrinsic(kUnsafe, "getAndAddInt", "(Ljava/lang/Object;JI)I"), Op::kUnsafeGetAndAdd);
  EXPECT_EQ(intrinsic(kUnsafe, "getAndAddByte", "(Ljava/lang/Object;JB)B"), std::nullopt);
  EXPECT_EQ(intrinsic(kUnsafe, "getIntUnaligned", "(Ljava/lang/Object;JZ)I"), std::nullopt);
}

TEST_F(Execution, IntrinsicsGiveTheLibrarysAnswers) {
  const std::tuple<std::string, int64_t, int64_t> cases[] = {
      {"invokestatic java/lang/Math.abs:(J)J", INT64_MIN, INT64_MIN},
      {"invokestatic java/lang/Math.abs:(J)J", -3, 3},
      {"lconst_1 invokestatic java/lang/Math.min:(JJ)J", -3, -3},
      {"lconst_1 invokestatic java/lang/Math.max:(JJ)J", -3, 1},
      {"dup2 invokestatic java/lang/Math.multiplyHigh:(JJ)J", INT64_MIN, int64_t{1} << 62},
      {"invokestatic java/lang/Long.bitCount:(J)I i2l", -1, 64},
      {"invokestatic java/lang/Long.numberOfLeadingZeros:(J)I i2l", 0, 64},
      {"l2i invokestatic java/lang/Integer.numberOfTrailingZeros:(I)I i2l", 0, 32},
      {"invokestatic java/lang/Long.reverseBytes:(J)J", 0x80, INT64_MIN},
      {"iconst_m1 invokestatic java/lang/Long.rotateLeft:(JI)J", 1, INT64_MIN},
      {"l2d invokestatic java/lang/Math.sqrt:(D)D d2l", 144, 12},
      {"l2d dup2 dconst_1 invokestatic java/lang/Math.fma:(DDD)D d2l", 5, 26},
      {"l2f fneg invokestatic java/lang/Float.floatToRawIntBits:(F)I i2l", 0, INT32_MIN},
  };
  for (const auto& [code, input, expected] : cases) {
    Method& method = assemble("(J)J", "lload_0 " + code + " lreturn");
    EXPECT_EQ(call(method, {input}).as_long(), expected) << code;
    EXPECT_EQ(call(compiled(method), {input}).as_long(), expected) << code;
  }
}

}  // namespace
}  // namespace cortado
