#include "runtime/monitoring/frame_locks.h"

#include "tests/slotcode/translation_fixture.h"

namespace cortado {
namespace {

using FrameLocks = TranslationTest;
using Slots = std::vector<Slot>;

// Before it first runs, a call is an unlinked site.
std::vector<Slots> locks_at_each_call(const SlotCode& code) {
  std::vector<Slots> locks;
  for (uint32_t index = 0; index < code.size(); ++index) {
    if (code.instructions[index].form.op == Op::kUnlinked) locks.push_back(slots_to_unlock(code, index));
  }
  return locks;
}

TEST_F(FrameLocks, ALockIsHeldFromItsEntryToItsExit) {
  const SlotCode& code = translated("([I[I)V",
                                    "invokestatic C.g:()V aload_0 monitorenter aload_1 monitorenter "
                                    "invokestatic C.g:()V aload_1 monitorexit "
                                    "invokestatic C.g:()V aload_0 monitorexit invokestatic C.g:()V return");
  EXPECT_EQ(locks_at_each_call(code), (std::vector<Slots>{{}, {1, 0}, {0}, {}}));
}

TEST_F(FrameLocks, ASynchronizedMethodHoldsItsLockOnce) {
  const SlotCode& code = translated("()V", "invokestatic C.g:()V return", kAccStatic | kAccSynchronized);
  EXPECT_EQ(locks_at_each_call(code).at(0).size(), 1U);
}

}  // namespace
}  // namespace cortado
