#include "runtime/invoke/method_types.h"

#include "tests/vm_fixture.h"

namespace cortado {
namespace {

using MethodTypesTest = VmTest;

TEST_F(MethodTypesTest, ADescriptorSurvivesItsMethodType) {
  Class& owner = initialized_class("Reflected");
  for (const char* descriptor : {"()V", "(ZBSCIJFD)J", "([[ILReflected;)[Ljava/lang/String;"}) {
    EXPECT_EQ(descriptor_of_type(must(make_method_type(thread, owner, Symbol::intern(descriptor))),
                                 SymbolOwner::permanent())
                  .view(),
              descriptor);
  }
}

TEST_F(MethodTypesTest, TheOwnerNeedsAccessToEachType) {
  const Symbol descriptor = Symbol::intern("(Ljava/lang/AbstractStringBuilder;)V");
  EXPECT_TRUE(make_method_type(thread, initialized_class("java/lang/String"), descriptor).ok());
  EXPECT_FALSE(make_method_type(thread, initialized_class("Reflected"), descriptor).ok());
  EXPECT_TRUE(take_exception().starts_with("java.lang.IllegalAccessError"));
}

}  // namespace
}  // namespace cortado
