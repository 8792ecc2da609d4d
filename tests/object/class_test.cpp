#include "object/class.h"

#include <gtest/gtest.h>

#include "tests/object/test_classes.h"

namespace cortado {
namespace {

class ClassTest : public testing::Test, protected TestClasses {};

TEST_F(ClassTest, IsSubtypeOfEveryAncestorAlsoBeyondTheDisplay) {
  std::vector<Class*> chain = {&object()};
  for (int i = 0; i < 2 * Class::kDisplaySize; ++i) chain.push_back(&subclass("C", *chain.back()));
  for (size_t low = 0; low < chain.size(); ++low) {
    for (size_t high = 0; high < chain.size(); ++high) {
      EXPECT_EQ(chain[low]->is_subtype_of(*chain[high]), low >= high) << low << " " << high;
      EXPECT_EQ(array_of(*chain[low]).is_subtype_of(array_of(*chain[high])), low >= high)
          << low << " " << high;
    }
  }
}

TEST_F(ClassTest, InheritsInterfacesThroughClassesAndInterfaces) {
  Class& iterable = interface("Iterable");
  Class& list = interface("List", {&interface("Collection", {&iterable})});
  Class& stack = subclass("Stack", subclass("Vector", object(), {&list}));
  EXPECT_TRUE(stack.is_subtype_of(iterable));
  EXPECT_TRUE(list.is_subtype_of(object()));
  EXPECT_FALSE(iterable.is_subtype_of(list));
  EXPECT_FALSE(stack.is_subtype_of(cloneable()));
  EXPECT_EQ(stack.lookup_cache.load()->find(low_address(&iterable)), 1U);
  EXPECT_EQ(stack.lookup_cache.load()->find(low_address(&cloneable())), 0U);
}

TEST_F(ClassTest, AnswersForADeepLatticeOfInterfaces) {
  Class* const top = &interface("Top");
  Class* bottom = top;
  for (int i = 0; i < 64; ++i)
    bottom = &interface("Join", {&interface("L", {bottom}), &interface("R", {bottom})});
  EXPECT_FALSE(bottom->is_subtype_of(cloneable()));
  EXPECT_TRUE(bottom->is_subtype_of(*top));
}

TEST_F(ClassTest, ArraysAreCovariantInReferenceTypesOnly) {
  Class& runnable = interface("Runnable");
  Class& threads = array_of(subclass("Thread", object(), {&runnable}));
  Class& ints = array_of(primitive(BasicType::kInt));
  EXPECT_TRUE(threads.is_subtype_of(array_of(runnable)));
  EXPECT_TRUE(array_of(runnable).is_subtype_of(array_of(object())));
  EXPECT_TRUE(ints.is_subtype_of(cloneable()));
  EXPECT_TRUE(array_of(ints).is_subtype_of(array_of(cloneable())));
  EXPECT_FALSE(threads.is_subtype_of(runnable));
  EXPECT_FALSE(threads.component->is_subtype_of(array_of(runnable)));
  EXPECT_FALSE(ints.is_subtype_of(array_of(object())));
  EXPECT_FALSE(ints.is_subtype_of(array_of(cloneable())));
  EXPECT_FALSE(ints.component->is_subtype_of(object()));
}

TEST_F(ClassTest, FindsMethodsByNameAndOptionalDescriptor) {
  Class& cls = subclass("C", object());
  cls.methods = loader().arena().make_array<Method>(2);
  const Symbol name = Symbol::intern("run");
  cls.methods[0].name = cls.methods[1].name = name;
  cls.methods[0].descriptor = Symbol::intern("()V");
  cls.methods[1].descriptor = Symbol::intern("(I)V");
  EXPECT_EQ(cls.find_method(name), cls.methods.data());
  EXPECT_EQ(cls.find_method(name, Symbol::intern("(I)V")), &cls.methods[1]);
  EXPECT_EQ(cls.find_method(name, Symbol::intern("(J)V")), nullptr);
  EXPECT_EQ(cls.find_field(name), nullptr);
}

TEST_F(ClassTest, ArraySizesAreAlignedAndDoNotOverflow) {
  EXPECT_EQ(array_of(primitive(BasicType::kInt)).array_size(1), 16U);
  EXPECT_EQ(array_of(primitive(BasicType::kInt)).array_size(2), 24U);
  EXPECT_EQ(array_of(primitive(BasicType::kLong)).array_size(1 << 30), 8 * GiB + 16);
}

}  // namespace
}  // namespace cortado
