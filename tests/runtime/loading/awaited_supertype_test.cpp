#include "runtime/loading/awaited_supertype.h"

#include "tests/vm_fixture.h"

namespace cortado {
namespace {

class AwaitedSupertypes : public VmTest {
 protected:
  static AwaitedSupertype wait(const char* subtype, const char* supertype) {
    return {boot_loader(), Symbol::intern(subtype), Symbol::intern(supertype)};
  }
};

TEST_F(AwaitedSupertypes, FormACycleOnlyWhileEveryWaitLasts) {
  const AwaitedSupertype first = wait("A", "B");
  {
    const AwaitedSupertype second = wait("B", "C");
    EXPECT_FALSE(second.closes_cycle());
    EXPECT_TRUE(wait("C", "A").closes_cycle());
  }
  EXPECT_FALSE(wait("C", "A").closes_cycle());
}

TEST_F(AwaitedSupertypes, IncludeAClassThatExtendsItself) { EXPECT_TRUE(wait("A", "A").closes_cycle()); }

}  // namespace
}  // namespace cortado
