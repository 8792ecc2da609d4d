// The parts of the template JIT that decide where values are, each on its own.

#include <numeric>
#include <random>

#include "jit/template/compilation.h"
#include "jit/template/folding.h"
#include "jit/template/merging.h"
#include "support/recycled_chunks.h"
#include "tests/engine_fixture.h"

namespace cortado {
namespace {

using enum BasicType;

class TemplateJit : public EngineTest {
 protected:
  std::span<Loop> loops_of(std::string_view text, const std::vector<uint32_t>& side_entries = {}) {
    return find_loops(*assemble("(II)V", text).slot_code, side_entries, compilation.arena);
  }

  static SlotValue in_register(uint16_t slot, uint32_t id, Register reg) {
    return {.id = id, .type = kInt, .reg = reg, .slot = slot};
  }
  static SlotValue constant(uint16_t slot, uint64_t bits) {
    return {.id = 100U + slot, .type = kInt, .is_constant = true, .slot = slot, .bits = bits};
  }

  Snapshot merged(std::vector<SlotValue> first, std::vector<SlotValue> second) {
    const Snapshot edges[] = {first, second};
    return merge(edges, compilation.state, compilation.arena);
  }

  std::optional<SlotValue> folded(Op op, const SlotValue& left, int32_t right) {
    compilation.state.reserve(1);
    compilation.state.set(0, left);
    uint32_t inputs[] = {0};
    return fold({&compilation.state,
                 {.form = {op, kInt, 1, Form::kConstant}},
                 inputs,
                 0,
                 kInt,
                 constant(0, static_cast<uint32_t>(right))});
  }

  RecycledChunks chunks{0};
  CodeDescription description;
  Compilation compilation{chunks, description};
};

constexpr std::string_view kNestedLoops =
    "outer: iinc 0 1 inner: iinc 1 1 iload_1 ifne inner iload_0 ifne outer return";

TEST_F(TemplateJit, FindsNestedLoopsAndWhatTheyWrite) {
  const std::span<Loop> loops = loops_of(kNestedLoops);
  ASSERT_EQ(loops.size(), 2U);
  EXPECT_EQ(std::tuple(loops[0].header, loops[0].last, loops[0].is_open), std::tuple(0U, 3U, false));
  EXPECT_EQ(std::tuple(loops[1].header, loops[1].last, loops[1].is_open), std::tuple(1U, 2U, false));
  EXPECT_TRUE(loops[0].use_of(0).is_written);
  EXPECT_FALSE(loops[1].use_of(0).is_written);
  EXPECT_GT(loops[0].use_of(1).weight, loops[0].use_of(0).weight);
}

TEST_F(TemplateJit, AnEntryPastItsHeaderOpensALoop) {
  const std::span<Loop> loops = loops_of(kNestedLoops, {1});
  EXPECT_TRUE(loops[0].is_open);
  EXPECT_FALSE(loops[1].is_open);
  EXPECT_TRUE(loops_of("iload_0 ifeq middle top: iinc 0 1 middle: iload_1 ifne top return")[0].is_open);
}

TEST_F(TemplateJit, SkipsAnOpenLoopInsideADeadOne) {
  Method& method = compiled(assemble("(I)I", R"(
      iconst_0 ifeq out
      outer: iload_0 ifeq middle
      inner: iinc 0 1
      middle: iload_0 iflt inner iload_0 ifgt outer
      out: iinc 0 1 iload_0 ireturn)"));
  EXPECT_EQ(call(method, {4}).as_int(), 5);
}

TEST_F(TemplateJit, AMergeKeepsOnlyConstantsThatAgree) {
  const Snapshot state = merged({constant(0, 5), constant(1, 6)}, {constant(0, 5), constant(1, 7)});
  EXPECT_TRUE(state[0].is_constant);
  EXPECT_FALSE(state[1].is_constant);
  EXPECT_TRUE(state[1].has_register());
}

TEST_F(TemplateJit, SlotsShareARegisterOnlyIfEqualOnEveryEdge) {
  const std::vector<SlotValue> sharing = {in_register(0, 50, 6), in_register(1, 50, 6)};
  EXPECT_EQ(merged(sharing, sharing)[1].reg, 6);
  const Snapshot state = merged(sharing, {in_register(0, 50, 6), in_register(1, 51, 7)});
  EXPECT_NE(state[0].reg, state[1].reg);
}

TEST_F(TemplateJit, ALoopHeaderForgetsWhatTheLoopWrites) {
  std::vector<SlotValue> entry = {constant(0, 5), constant(1, 6)};
  const Snapshot header =
      plan_loop_header(entry, loops_of(kNestedLoops)[1], 0, compilation.state, compilation.arena);
  EXPECT_TRUE(header[0].is_constant);
  EXPECT_FALSE(header[1].is_constant);
  EXPECT_TRUE(header[1].has_register());
}

TEST_F(TemplateJit, FoldsIdentitiesAndWrapsConstants) {
  EXPECT_EQ(folded(Op::kAdd, constant(0, INT32_MAX), 1).value().signed_constant(), INT32_MIN);
  EXPECT_EQ(folded(Op::kMul, in_register(0, 50, 6), 1).value().id, 50U);
  EXPECT_EQ(folded(Op::kXor, in_register(0, 50, 6), 0).value().id, 50U);
  EXPECT_FALSE(folded(Op::kAnd, in_register(0, 50, 6), 0).has_value());
}

TEST_F(TemplateJit, KeepsDivisionByZeroBecauseItThrows) {
  EXPECT_FALSE(folded(Op::kDiv, constant(0, 6), 0).has_value());
  EXPECT_FALSE(folded(Op::kRem, constant(0, 6), 0).has_value());
}

using ParallelMoves = EngineTest;

TEST_F(ParallelMoves, ActAsIfAllAtOnce) {
  // Registers that a C++ function may change, but for rdi, which points to the values.
  constexpr std::array<Register, 8> kRegisters = {6, 8, 9, 10, 11, 16, 17, 18};
  using Values = std::array<uint64_t, kRegisters.size()>;
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    // A permutation has only cycles; a repeated source adds a branch to one.
    Values sources;
    std::iota(sources.begin(), sources.end(), 0);
    Values values = sources;
    std::ranges::shuffle(sources, random);
    for (int i = 0; i < round % 3; ++i) sources[random() % sources.size()] = random() % sources.size();

    RecycledChunks chunks(0);
    CodeDescription description;
    Compilation compilation(chunks, description);
    std::vector<Mover::Move> moves;
    for (size_t i = 0; i < kRegisters.size(); ++i) {
      compilation.as.mov(x86::rax, member(x86::rdi, i * 8, 8));
      compilation.mover.load(kRegisters[i], {.reg = Gp::kIdAx});
      moves.push_back({kRegisters[i], {.reg = kRegisters[sources[i]]}});
    }
    compilation.mover.load_all(moves);
    for (size_t i = 0; i < kRegisters.size(); ++i)
      compilation.mover.store(member(x86::rdi, i * 8, 8), {.reg = kRegisters[i]});
    compilation.as.ret();
    reinterpret_cast<void (*)(uint64_t*)>(uintptr_t{compilation.as.finish_stub("moves")})(values.data());
    ASSERT_EQ(values, sources);
  }
}

}  // namespace
}  // namespace cortado
