#include "slotcode/liveness.h"
#include "slotcode/printer.h"
#include "tests/slotcode/translation_fixture.h"

namespace cortado {
namespace {

using ProbeInserter = TranslationTest;

// The types of the first locals at the last bytecode that was translated.
std::string last_locals(const SlotCode& code, size_t count) {
  std::string text;
  for (const Instruction& instruction : code.instructions) {
    if (instruction.form.op != Op::kStep || StepPoint::of(instruction).locals.empty()) continue;
    text.clear();
    for (const FrameEntry& local : StepPoint::of(instruction).locals.first(count))
      text.append(java_name(local.type)).append(" ");
  }
  return text;
}

TEST_F(ProbeInserter, CountsBytecodesThatLeaveNoInstruction) {
  std::atomic<uint64_t> calls;
  probing.calls = &calls;
  EXPECT_EQ("\n" + to_text(translated("(I)I", "nop iload_0 ireturn")), R"(
0: count_call
1: count_bytecode
2: count_bytecode
3: count_bytecode
4: return.int s0
)");
}

TEST_F(ProbeInserter, AStoreIntoHalfOfALongUnsetsIt) {
  probing.steps = true;
  EXPECT_EQ(last_locals(translated("(JIF)V", "iconst_0 istore_1 dconst_0 dstore_2 return"), 4),
            "void int double void ");
}

TEST_F(ProbeInserter, AStepKeepsAReferenceThatNothingElseReads) {
  probing.steps = true;
  const SlotCode& code = translated("(Ljava/lang/Object;)V", "nop return");
  int references = 0;
  code.liveness().for_each_live(2, Moment::kBefore,
                                [&](Slot, bool is_reference) { references += is_reference ? 1 : 0; });
  EXPECT_EQ(references, 1);
}

}  // namespace
}  // namespace cortado
