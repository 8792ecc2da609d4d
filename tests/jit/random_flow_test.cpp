// Bytecode that javac never writes, against a model of the JVM: jumps into loops, handlers that lead
// anywhere, and values that stay on the operand stack through shuffles and across edges.

#include <array>
#include <random>

#include "code/compiled_method.h"
#include "support/flags.h"
#include "tests/engine_fixture.h"

namespace cortado {
namespace {

constexpr int kLocals = 14;  // More than there are registers. Local 0 counts down to the end.
constexpr int kEdgeDepth = 2;

struct Step {
  std::string_view name;
  int operand = 0;  // A local, a constant, or the step that a jump or a failed division goes to.
};

struct Shuffle {
  std::string_view name;
  int inputs;
  std::string_view outputs;
};

constexpr Shuffle kShuffles[] = {{"pop", 1, ""},          {"swap", 2, "10"},       {"dup", 1, "00"},
                                 {"dup_x1", 2, "101"},    {"dup_x2", 3, "2012"},   {"dup2", 2, "0101"},
                                 {"dup2_x1", 3, "12012"}, {"dup2_x2", 4, "230123"}};

class Program {
 public:
  explicit Program(uint32_t seed) : random_(seed) {
    const int blocks = 2 + below(8);
    std::vector<int> starts;
    for (int block = 0; block < blocks; ++block) {
      starts.push_back(static_cast<int>(steps_.size()));
      add_block();
    }
    for (Step& step : steps_) {
      if (is_jump(step) || step.name == "idiv") step.operand = starts[below(blocks)];
    }
  }

  std::string text() const {
    std::string text;
    std::string handlers;
    for (int local = 2; local < kLocals; ++local) text += fmt::format(" bipush {0} istore {0}", local);
    text += " iload_1 iconst_1";
    for (size_t i = 0; i < steps_.size(); ++i) {
      const auto& [name, operand] = steps_[i];
      text += fmt::format(" s{}: {}", i, name == "count" ? "iinc 0 -1 iload_0 ifle end" : name);
      if (is_jump(steps_[i])) text += fmt::format(" s{}", operand);
      if (name == "iload" || name == "istore" || name == "bipush") text += fmt::format(" {}", operand);
      if (name == "idiv")
        handlers +=
            fmt::format(" h{0}: pop iload_2 iconst_0 goto s{1} .catch s{0} s{2} h{0} any", i, operand, i + 1);
    }
    text += fmt::format(" s{}: goto s0 {} end: isub", steps_.size(), handlers);
    for (int local = 1; local < kLocals; ++local) text += fmt::format(" bipush 31 imul iload {} iadd", local);
    return text + " ireturn";
  }

  uint32_t run(uint32_t count, uint32_t input) const {
    std::array<uint32_t, kLocals> locals = {count, input};
    for (int local = 2; local < kLocals; ++local) locals[local] = local;
    std::vector<uint32_t> stack = {input, 1};
    for (size_t next = 0; steps_[next].name != "count" || --locals[0] != 0;) {
      next = execute(steps_[next], locals, stack) ? steps_[next].operand : (next + 1) % steps_.size();
    }
    uint32_t hash = stack[0] - stack[1];
    for (int local = 1; local < kLocals; ++local) hash = hash * 31 + locals[local];
    return hash;
  }

 private:
  static bool is_jump(const Step& step) { return step.name == "goto" || step.name == "if_icmplt"; }

  // Returns whether control goes to the step's operand.
  static bool execute(const Step& step, std::span<uint32_t> locals, std::vector<uint32_t>& stack) {
    const auto pop = [&] {
      const uint32_t top = stack.back();
      stack.pop_back();
      return top;
    };
    if (step.name == "iload") stack.push_back(locals[step.operand]);
    if (step.name == "bipush") stack.push_back(step.operand);
    if (step.name == "istore") locals[step.operand] = pop();
    if (const Shuffle* shuffle = std::ranges::find(kShuffles, step.name, &Shuffle::name);
        shuffle != std::end(kShuffles)) {
      const std::vector<uint32_t> inputs(stack.end() - shuffle->inputs, stack.end());
      stack.resize(stack.size() - inputs.size());
      for (const char digit : shuffle->outputs) stack.push_back(inputs[digit - '0']);
    }
    if (step.name != "isub" && step.name != "idiv" && step.name != "if_icmplt") return step.name == "goto";

    const int64_t right = static_cast<int32_t>(pop());
    const int64_t left = static_cast<int32_t>(pop());
    if (step.name == "if_icmplt") return left < right;
    if (step.name == "idiv" && right == 0) {
      stack = {locals[2], 0};
      return true;
    }
    stack.push_back(static_cast<uint32_t>(step.name == "isub" ? left - right : left / right));
    return false;
  }

  int below(int limit) { return static_cast<int>(random_() % limit); }
  int any_local() { return 1 + below(below(2) == 0 ? 3 : kLocals - 1); }

  void add(std::string_view name, int growth, int operand = 0) {
    steps_.push_back({name, operand});
    depth_ += growth;
  }

  void bring_depth_to(int depth) {
    while (depth_ < depth) below(4) == 0 ? add("bipush", 1, below(5) - 2) : add("iload", 1, any_local());
    while (depth_ > depth) add("istore", -1, any_local());
  }

  void add_block() {
    add("count", 0);
    for (int left = below(6); left > 0; --left) {
      const Shuffle& shuffle = kShuffles[below(std::size(kShuffles))];
      bring_depth_to(std::max(shuffle.inputs, 2) + below(2));
      if (below(2) == 0) {
        add(shuffle.name, static_cast<int>(shuffle.outputs.size()) - shuffle.inputs);
      } else {
        add(below(4) == 0 ? "idiv" : "isub", -1);
      }
    }
    if (below(3) != 0) {
      bring_depth_to(kEdgeDepth + 2);
      add("if_icmplt", -2);
    }
    bring_depth_to(kEdgeDepth);
    if (below(4) == 0) add("goto", 0);
  }

  std::mt19937 random_;
  std::vector<Step> steps_;
  int depth_ = kEdgeDepth;
};

using RandomFlow = EngineTest;

TEST_F(RandomFlow, EveryTierAgreesWithTheModel) {
  for (uint32_t seed = 0; seed < 400; ++seed) {
    const Program program(seed);
    Method& method = assemble("(II)I", program.text());
    const auto agrees = [&](int32_t input) {
      return call(method, {40, input}).bits() == program.run(40, input);
    };
    ASSERT_TRUE(agrees(3)) << "interpreted, seed " << seed;
    method.budget = static_cast<int32_t>(1 + seed % 8);
    ASSERT_TRUE(agrees(-7)) << "replaced on the stack, seed " << seed;
    compiled(method);
    for (const int32_t input : {0, 3, -7, 100}) ASSERT_TRUE(agrees(input)) << "compiled, seed " << seed;
  }
}

TEST_F(RandomFlow, InliningKeepsTheCallersValues) {
  const uint32_t usual_limit = std::exchange(mutable_flags().MaxInlineSize, UINT16_MAX);
  int inlined = 0;
  for (uint32_t seed = 0; seed < 400; ++seed) {
    const Program program(seed);
    const Method& callee = assemble("(II)I", program.text());
    Method& caller = assemble(
        "(I)I",
        fmt::format("iload_0 ineg bipush 40 iload_0 invokestatic {}.f:(II)I ixor iload_0 iadd ireturn",
                    callee.holder->name));
    call(caller, {3});
    inlined += compiled(caller).compiled.load()->scopes.size() > 1 ? 1 : 0;
    for (const uint32_t input : {0U, 3U, 100U}) {
      EXPECT_EQ(call(caller, {static_cast<int32_t>(input)}).bits(), (-input ^ program.run(40, input)) + input)
          << "seed " << seed;
    }
  }
  mutable_flags().MaxInlineSize = usual_limit;
  // Methods with open loops are not inlined.
  EXPECT_GT(inlined, 40);
}

}  // namespace
}  // namespace cortado
