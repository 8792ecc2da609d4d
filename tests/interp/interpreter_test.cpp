#include <map>

#include "tests/engine_fixture.h"

namespace cortado {
namespace {

using enum BasicType;

class Interpreting : public EngineTest {
 protected:
  static CodeAddress handler(Form form) { return engines.interpreter->handler_for(form); }

  // The nth key gives n + 1, and any other zero.
  void check_switch(const std::string& mnemonic, const std::vector<int32_t>& keys) {
    std::string cases;
    std::string bodies;
    std::map<int32_t, int32_t> answers;
    for (const int32_t key : keys) {
      const auto number = static_cast<int32_t>(answers.size()) + 1;
      answers[key] = number;
      cases += fmt::format("{}{}=c{}", cases.empty() ? "" : ",", key, number);
      bodies += fmt::format(" c{0}: bipush {0} ireturn", number);
    }
    Method& method =
        assemble("(I)I", "iload_0 " + mnemonic + " other " + cases + bodies + " other: iconst_0 ireturn");
    for (const int32_t key : keys) {
      for (const int64_t step : {int64_t{-1}, int64_t{0}, int64_t{1}, int64_t{1} << 31}) {
        const auto probe = static_cast<int32_t>(key + step);
        EXPECT_EQ(call(method, {probe}).as_int(), answers[probe]) << cases << " at " << probe;
      }
    }
  }
};

TEST_F(Interpreting, FormsShareAHandlerOnlyIfTheirCodeIsTheSame) {
  EXPECT_EQ(handler({Op::kMove, kInt, 1}), handler({Op::kMove, kDouble, 1}));
  EXPECT_EQ(handler({Op::kCallDirect, kInt, 2}), handler({Op::kCallDirect, kReference, 2}));
  EXPECT_EQ(handler({Op::kUnlinked, kInt, 2}), handler({Op::kUnlinked, kVoid, 0}));
  EXPECT_NE(handler({Op::kCallDirect, kInt, 2}), handler({Op::kCallDirect, kVoid, 2}));
  EXPECT_NE(handler({Op::kAdd, kInt, 2}), handler({Op::kAdd, kLong, 2}));
  EXPECT_NE(handler({Op::kAdd, kInt, 2}), handler({Op::kAdd, kInt, 1, Form::kConstant}));
}

TEST_F(Interpreting, PassesAnyNumberOfArgumentsInOrder) {
  for (const int count : {1, 5, 6, 7, 40, 255}) {
    const std::string descriptor = "(" + std::string(count, 'I') + ")I";
    std::string hashing = "iconst_0";
    std::string arguments;
    uint32_t expected = 0;
    for (int i = 0; i < count; ++i) {
      hashing += fmt::format(" bipush 31 imul iload {} iadd", i);
      arguments += fmt::format("sipush {} ", 1000 + i);
      expected = expected * 31 + 1000 + i;
    }
    const Method& callee = assemble(descriptor, hashing + " ireturn");
    Method& caller = assemble(
        "()I", fmt::format("{} invokestatic {}.f:{} ireturn", arguments, callee.holder->name, descriptor));
    EXPECT_EQ(call(caller).bits(), expected) << count;
  }
}

TEST_F(Interpreting, TableSwitchesAtBothEndsOfTheRange) {
  check_switch("tableswitch", {-1, 0, 1, 2});
  check_switch("tableswitch", {INT32_MIN, INT32_MIN + 1});
  check_switch("tableswitch", {INT32_MAX - 1, INT32_MAX});
}

TEST_F(Interpreting, LookupSwitchesOfEachSize) {
  std::vector<int32_t> keys;
  for (const int32_t key : {INT32_MIN, -1000, -1, 0, 5, 6, 70000, INT32_MAX}) {
    keys.push_back(key);
    check_switch("lookupswitch", keys);
  }
}

}  // namespace
}  // namespace cortado
