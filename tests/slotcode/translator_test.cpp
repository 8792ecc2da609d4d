#include "slotcode/printer.h"
#include "tests/slotcode/translation_fixture.h"

namespace cortado {
namespace {

class Translator : public TranslationTest {
 protected:
  std::string text(const std::string& descriptor, std::string_view bytecode, uint16_t bits = kAccStatic) {
    return "\n" + to_text(translated(descriptor, bytecode, bits));
  }
};

TEST_F(Translator, LoadsConstantsAndStoresBecomeOperands) {
  EXPECT_EQ(text("(I)I", "iconst_3 iload_0 imul istore_0 iload_0 ireturn"), R"(
0: s0 = mul.int s0, 3
1: return.int s0
)");
}

TEST_F(Translator, ShufflesNeedNoInstruction) {
  EXPECT_EQ(text("(II)I", "iload_0 iload_1 swap dup_x1 isub isub ireturn"), R"(
0: s3 = sub.int s1, s0
1: s2 = sub.int s0, s3
2: return.int s2
)");
}

TEST_F(Translator, ShufflesCountALongAsTwoWords) {
  EXPECT_EQ(text("(IJ)J", "iload_0 lload_1 dup2_x1 pop2 lshl lreturn"), R"(
0: s2 = shl.long s1, s0
1: return.long s2
)");
}

TEST_F(Translator, SavesALoadedLocalBeforeItChanges) {
  EXPECT_EQ(text("(I)I", "iload_0 iinc 0 1 iload_0 isub ireturn"), R"(
0: s1 = move.int s0
1: s0 = add.int s0, 1
2: s1 = sub.int s1, s0
3: return.int s1
)");
}

TEST_F(Translator, PutsOffAnIncrementRatherThanCopyTheOldValue) {
  EXPECT_EQ(text("([II)I", "aload_0 iload_1 iinc 1 1 iaload iload_1 iadd ireturn"), R"(
0: s2 = array_load.int s0, s1
1: s1 = add.int s1, 1
2: s2 = add.int s2, s1
3: return.int s2
)");
}

TEST_F(Translator, AHandlerSeesTheIncrement) {
  EXPECT_EQ(
      text("([II)I",
           "from: aload_0 iload_1 iinc 1 1 iaload ireturn to: pop iload_1 ireturn .catch from to to any"),
      R"(
0: s3 = move.int s1
1: s1 = add.int s1, 1
2: s2 = array_load.int s0, s3 catch 4
3: return.int s2
4: s2 = catch.reference
5: return.int s1
)");
}

TEST_F(Translator, AFusedComparisonKeepsItsAnswerForNaN) {
  EXPECT_EQ(text("(FF)V", "fload_0 fload_1 fcmpg ifge out fload_0 fload_1 fcmpg iflt out out: return"), R"(
0: branch.float s0 ?>= s1 -> 3
1: branch.float s0 < s1 -> 3
2: return
3: return
)");
}

TEST_F(Translator, MirrorsABranchWhoseConstantComesFirst) {
  EXPECT_EQ(text("(I)I", "iconst_5 iload_0 if_icmplt yes iconst_0 ireturn yes: iconst_1 ireturn"), R"(
0: branch.int s0 > 5 -> 2
1: return.int 0
2: return.int 1
)");
}

TEST_F(Translator, InvertsALoopThatStartsWithItsTest) {
  EXPECT_EQ(text("(I)I", "top: iload_0 ifle out iinc 0 -2 goto top out: iload_0 ireturn"), R"(
0: branch.int s0 <= 0 -> 3
1: s0 = add.int s0, -2
2: branch.int s0 > 0 -> 1
3: return.int s0
)");
}

TEST_F(Translator, ACaseThatClosesALoopGoesThroughAGoto) {
  EXPECT_EQ(text("(I)V", "top: iinc 0 1 iload_0 lookupswitch out 7=top out: return"), R"(
0: s0 = add.int s0, 1
1: lookup_switch.int s0 -> 2 -> 3
2: goto -> 0
3: return
)");
}

TEST_F(Translator, ExpandsASubroutineForEachCaller) {
  EXPECT_EQ(text("(I)I", "jsr sub jsr sub iload_0 ireturn sub: astore_1 iinc 0 5 ret 1"), R"(
0: s1 = move.int 0
1: s2 = move.int s1
2: s0 = add.int s0, 5
3: s1 = move.int 0
4: s2 = move.int s1
5: s0 = add.int s0, 5
6: return.int s0
)");
}

TEST_F(Translator, OnlyADivisionThatCanThrowHasHandlers) {
  EXPECT_EQ(
      text("(I)I", "a: iload_0 iconst_2 idiv iload_0 idiv ireturn b: iconst_0 ireturn .catch a b b any"), R"(
0: s1 = div.int s0, 2
1: s1 = div.int s1, s0 catch 3
2: return.int s1
3: s1 = catch.reference
4: return.int 0
)");
}

TEST_F(Translator, ASynchronizedMethodUnlocksOnEveryExit) {
  EXPECT_EQ(text("([I)I", "aload_1 arraylength ireturn", kAccSynchronized), R"(
0: s2 = move.reference s0
1: monitor_enter s2
2: s3 = array_length.int s1 catch 5
3: monitor_exit s2
4: return.int s3
5: s3 = catch.reference
6: monitor_exit s2
7: throw s3
)");
}

}  // namespace
}  // namespace cortado
