#include "runtime/reflection/class_relations.h"

#include <algorithm>

#include "tests/vm_fixture.h"

namespace cortado {
namespace {

class ClassRelationsTest : public VmTest {
 protected:
  Class& outer = initialized_class("Reflected");
  Class& derived = initialized_class("Reflected$Derived");
  Class& pair = initialized_class("Reflected$Pair");
};

TEST_F(ClassRelationsTest, ANestedClassHasTheModifiersOfItsSource) {
  EXPECT_EQ(source_modifiers(outer), kAccPublic);
  EXPECT_EQ(source_modifiers(derived), kAccPrivate | kAccStatic | kAccFinal);
  EXPECT_EQ(source_modifiers(*must(array_class_of(thread, pair))), kAccProtected | kAccAbstract | kAccFinal);
}

TEST_F(ClassRelationsTest, MembersAndTheirOuterClassKnowEachOther) {
  EXPECT_TRUE(std::ranges::is_permutation(must(member_classes(thread, outer)), std::vector{&derived, &pair}));
  EXPECT_EQ(must(declaring_class(thread, pair)), &outer);
  EXPECT_EQ(must(declaring_class(thread, outer)), nullptr);
  EXPECT_EQ(nested_simple_name(pair).view(), "Pair");
}

TEST_F(ClassRelationsTest, ANestStartsWithItsHost) {
  const std::vector<Class*> nest = must(nest_members(thread, pair));
  ASSERT_TRUE(std::ranges::is_permutation(nest, std::vector{&outer, &derived, &pair}));
  EXPECT_EQ(nest.front(), &outer);
}

TEST_F(ClassRelationsTest, ASealedClassListsItsSubclasses) {
  EXPECT_EQ(must(permitted_subclasses(thread, outer)), std::vector{&derived});
}

}  // namespace
}  // namespace cortado
