#include "slotcode/liveness.h"

#include "tests/slotcode/translation_fixture.h"

namespace cortado {
namespace {

using LivenessTest = TranslationTest;

// A reference is written r<slot>, anything else v<slot>.
std::string live(const SlotCode& code, uint32_t index, Moment moment = Moment::kBefore) {
  std::string text;
  code.liveness().for_each_live(index, moment, [&](Slot slot, bool is_reference) {
    text += (is_reference ? "r" : "v") + std::to_string(slot);
  });
  return text;
}

TEST_F(LivenessTest, ASlotsKindFollowsWhatItHolds) {
  const SlotCode& code = translated("([II)I", "aload_0 arraylength istore_0 iload_0 ireturn");
  EXPECT_EQ(live(code, 0), "r0");
  EXPECT_EQ(live(code, 1), "v0");
}

TEST_F(LivenessTest, ArgumentsAndTheResultAreDeadDuringACall) {
  const SlotCode& code = translated("([II)I", "aload_0 invokestatic C.g:([I)I iload_1 iadd ireturn");
  EXPECT_EQ(live(code, 0), "r0v1");
  EXPECT_EQ(live(code, 0, Moment::kInCall), "v1");
}

TEST_F(LivenessTest, AHandlerKeepsTheValueThatTheCallWouldOverwrite) {
  const SlotCode& code = translated(
      "([I)[I", "a: invokestatic C.g:()[I astore_0 aload_0 areturn b: aload_0 areturn .catch a b b any");
  EXPECT_EQ(live(code, 0, Moment::kInCall), "r0");
}

TEST_F(LivenessTest, ValuesLiveRoundALoop) {
  const SlotCode& code =
      translated("([II)V", "top: aload_0 arraylength pop iinc 1 -1 iload_1 ifne top return");
  EXPECT_EQ(live(code, 2), "r0v1");
  EXPECT_EQ(live(code, 3), "");
}

TEST_F(LivenessTest, TracksSlotsBeyondTheFirstWord) {
  const SlotCode& code = translated("(" + std::string(70, 'I') + "[I)I", "aload 70 iload_3 iaload ireturn");
  EXPECT_EQ(live(code, 0), "v3r70");
}

// Unused parameters make the same code wide, so that most of its rows are derived.
TEST_F(LivenessTest, DerivedRowsEqualStoredOnes) {
  std::string body = "top: ";
  for (int i = 0; i < 6; ++i) {
    body += fmt::format(
        "aload_0 iload_1 iaload istore_2 iload_2 ifeq skip{0} a{0}: aload_0 invokestatic C.g:([I)I "
        "istore_1 b{0}: iload_2 iload_1 iadd istore_3 iinc 3 1 iload_3 istore_1 skip{0}: ",
        i);
  }
  body += "iload_1 ifne top aload_0 areturn failed: pop iload_2 newarray 10 areturn .catch a2 b2 failed any";
  const SlotCode& narrow = translated("([IIII)[I", body);
  const SlotCode& wide = translated("([IIII" + std::string(200, 'I') + ")[I", body);
  ASSERT_EQ(narrow.size(), wide.size());
  const auto live_parameters = [](const SlotCode& code, uint32_t index, Moment moment) {
    std::vector<std::pair<Slot, bool>> slots;
    code.liveness().for_each_live(index, moment, [&](Slot slot, bool is_reference) {
      if (slot < 4) slots.emplace_back(slot, is_reference);
    });
    return slots;
  };
  for (uint32_t index = 0; index < narrow.size(); ++index) {
    for (const Moment moment : {Moment::kBefore, Moment::kInCall})
      EXPECT_EQ(live_parameters(wide, index, moment), live_parameters(narrow, index, moment)) << index;
    for (Slot slot = 0; slot < 4; ++slot)
      EXPECT_EQ(wide.liveness().is_live_after(index, slot), narrow.liveness().is_live_after(index, slot))
          << index;
  }
}

}  // namespace
}  // namespace cortado
