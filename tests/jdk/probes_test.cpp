#include "tests/vm_fixture.h"

namespace cortado {
namespace {

class ProbeTest : public JniTest {
 protected:
  std::string probe(const char* name) {
    jclass probes = env->FindClass("Probes");
    return text_of(
        env->CallStaticObjectMethod(probes, env->GetStaticMethodID(probes, name, "()Ljava/lang/String;")));
  }
};

using ArrayCopy = ProbeTest;
using Unsafe = ProbeTest;
using Clocks = ProbeTest;

TEST_F(ArrayCopy, MayOverlapInBothDirections) {
  EXPECT_EQ(probe("overlappingCopies"), "copied\ncopied\n[1, 1, 2, 3][b, c, c]");
}

TEST_F(ArrayCopy, NamesWrongTypes) {
  EXPECT_EQ(probe("copiesOfWrongTypes"), R"(NullPointerException: null
ArrayStoreException: arraycopy: source type java.lang.String is not an array
ArrayStoreException: arraycopy: destination type java.lang.Integer is not an array
ArrayStoreException: arraycopy: type mismatch: can not copy int[] into float[]
ArrayStoreException: arraycopy: type mismatch: can not copy object array[] into int[]
ArrayStoreException: arraycopy: type mismatch: can not copy java.lang.String[] into java.lang.Integer[]
)");
}

TEST_F(ArrayCopy, NamesTheBoundThatIsExceeded) {
  EXPECT_EQ(probe("copiesOutOfBounds"),
            R"(ArrayIndexOutOfBoundsException: arraycopy: source index -1 out of bounds for int[2]
ArrayIndexOutOfBoundsException: arraycopy: destination index -1 out of bounds for object array[3]
ArrayIndexOutOfBoundsException: arraycopy: length -1 is negative
ArrayIndexOutOfBoundsException: arraycopy: last source index 2147483649 out of bounds for int[2]
ArrayIndexOutOfBoundsException: arraycopy: last destination index 4 out of bounds for byte[3]
)");
}

TEST_F(ArrayCopy, KeepsWhatCameBeforeAWrongElement) {
  EXPECT_EQ(probe("partialCopy"),
            "ArrayStoreException: arraycopy: element type mismatch: can not cast one of the elements of "
            "java.lang.Object[] to the type of the destination array, java.lang.String\n[a, null, z, w]");
}

TEST_F(Unsafe, UpdatesOnlyWhatItExpects) { EXPECT_EQ(probe("atomicUpdates"), "false 7 -1 true a a"); }

TEST_F(Unsafe, ReachesStaticFields) { EXPECT_EQ(probe("staticField"), "5 1099511627781"); }

TEST_F(Unsafe, AccessesUnalignedNativeMemory) { EXPECT_EQ(probe("nativeMemory"), "-1 65535 [513, -1]"); }

TEST_F(Unsafe, AllocatesWithoutAConstructor) { EXPECT_EQ(probe("instanceWithoutConstructor"), "0"); }

TEST_F(Clocks, AgreeAndRefuseADistantBase) { EXPECT_EQ(probe("clocksAgree"), "true -1"); }

}  // namespace
}  // namespace cortado
