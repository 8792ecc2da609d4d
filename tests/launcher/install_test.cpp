#include "tests/launcher/shell_test.h"

namespace cortado {
namespace {

// Each test gets an installation that has been moved to a prefix with a space.
class Installation : public ShellTest {
 protected:
  void SetUp() override {
    const Outcome outcome = shell("'" CORTADO_CMAKE "' --install '" CORTADO_BUILD
                                  "' --prefix \"$PWD/first place\" && mv 'first place' 'a b'");
    ASSERT_EQ(outcome.status, 0) << outcome;
  }

  Outcome cortado(const std::string& arguments) const { return shell("'a b/bin/cortado' " + arguments); }
  Outcome link_jdk(const std::string& arguments) const {
    return shell("'a b/lib/cortado/bin/link-jdk' " + arguments);
  }
};

TEST_F(Installation, RunsAProgramAndItsForkedJvm) {
  EXPECT_EQ(cortado("Probe property java.home"),
            prints(std::filesystem::canonical(folder.path()) / "a b/lib/cortado/jdk"));
  EXPECT_EQ(cortado("Probe fork"), prints("The Cortado project"));
}

// -Xshare:on would say if it did without. A sanitizer's build has no images.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_F(Installation, StartsFromAnImageInEachMode) {
  EXPECT_EQ(cortado("-Xshare:on Echo mixed"), prints("mixed"));
  EXPECT_EQ(cortado("-Xshare:on -Xint Echo interpreted"), prints("interpreted"));
}
#endif

TEST_F(Installation, LinksToNothingButItselfAndTheJdk) {
  EXPECT_EQ(shell("find 'a b' -type l ! -lname '" CORTADO_JDK "*' -printf '%P %l\\n' | sort"),
            prints("bin/cortado ../lib/cortado/bin/cortado\nbin/cortado-lab ../lib/cortado/bin/cortado-lab"));
}

TEST_F(Installation, HasAManPage) {
  EXPECT_EQ(shell("grep -c '^.TH CORTADO 1' 'a b/share/man/man1/cortado.1'"), prints("1"));
  EXPECT_EQ(shell("grep -c '^.TH CORTADO-LAB 1' 'a b/share/man/man1/cortado-lab.1'"), prints("1"));
}

TEST_F(Installation, TheLabFindsItsVmAndHarness) {
  const Outcome outcome =
      shell("'a b/bin/cortado-lab' compare --budget 0 --seconds 0.01 --method java.lang.Thread.interrupted");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_TRUE(outcome.mentions("template JIT")) << outcome;
}

TEST_F(Installation, FindsALibraryThatAJdkUpdateAdds) {
  ASSERT_EQ(shell("cp -rs '" CORTADO_JDK "' jdk && mv jdk/lib/libzip.so .").status, 0);
  ASSERT_EQ(link_jdk("jdk"), (Outcome{0, ""}));
  EXPECT_TRUE(fails_naming(cortado("Probe zlib"), "UnsatisfiedLinkError"));
  ASSERT_EQ(shell("mv libzip.so jdk/lib").status, 0);
  EXPECT_EQ(cortado("Probe zlib"), prints("91e01de"));
}

TEST_F(Installation, LinkingAgainFollowsAddedAndRemovedFiles) {
  ASSERT_EQ(shell("cp -rs '" CORTADO_JDK "' jdk && touch jdk/lib/x-old jdk/bin/x-old").status, 0);
  ASSERT_EQ(link_jdk("jdk").status, 0);
  ASSERT_EQ(shell("rm jdk/*/x-old && touch jdk/lib/x-new jdk/bin/x-new").status, 0);
  EXPECT_EQ(cortado("Echo still"), prints("still"));
  ASSERT_EQ(link_jdk("").status, 0);
  EXPECT_EQ(shell("cd 'a b/lib/cortado/jdk' && echo */x-*"), prints("bin/x-new lib/x-new"));
}

TEST_F(Installation, KeepsItsJdkWhenOfferedSomethingElse) {
  EXPECT_TRUE(fails_naming(link_jdk("."), "is not the home of an OpenJDK 17"));
  EXPECT_TRUE(fails_naming(link_jdk("'a b/lib/cortado/jdk'"), "is not the home of an OpenJDK 17"));
  EXPECT_EQ(cortado("Echo still"), prints("still"));
}

TEST_F(Installation, UnlinkingLeavesOnlyTheVm) {
  ASSERT_EQ(link_jdk("--remove").status, 0);
  EXPECT_EQ(shell("find 'a b/lib/cortado/jdk' ! -type d -printf '%P\\n'"), prints("lib/server/libjvm.so"));
}

}  // namespace
}  // namespace cortado
