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

}  // namespace
}  // namespace cortado
