#include "runtime/linking/dispatch.h"

#include "runtime/linking/member_lookup.h"
#include "tests/runtime/loading/loading_fixture.h"

namespace cortado {
namespace {

class DispatchTest : public LoadingFixture {
 protected:
  Class* selected_holder(Class& receiver, Method& method) {
    return must(select_method(thread, receiver, method))->holder;
  }

  Class& base = load("linking/Cases$Base");
  Class& top = load("linking/Cases$Top");
};

TEST_F(DispatchTest, APackagePrivateMethodIsOverriddenOnlyInItsRunTimePackage) {
  Class& near = load("linking/Cases$Derived");
  Class& far = load(new_loader("linking/Cases$Derived"), "linking/Cases$Derived");
  EXPECT_EQ(selected_holder(near, method_of(base, "local")), &near);
  EXPECT_EQ(selected_holder(far, method_of(base, "local")), &base);
  EXPECT_EQ(selected_holder(far, method_of(far, "local")), &far);
  EXPECT_EQ(selected_holder(far, method_of(base, "shared")), &far);
}

TEST_F(DispatchTest, AFinalMethodCannotBeOverridden) {
  EXPECT_EQ(load_failure(new_loader("linking/Cases$Derived", "lest", "last"), "linking/Cases$Derived"),
            "java.lang.IncompatibleClassChangeError: class linking.Cases$Derived overrides final method "
            "linking.Cases$Base.last()V");
}

TEST_F(DispatchTest, LinkingASubclassMarksWhatItOverrides) {
  LoaderData& loader = new_loader("linking/Cases$Base linking/Cases$Derived");
  Class& derived = load(loader, "linking/Cases$Derived");
  EXPECT_FALSE(method_of(*derived.super, "shared").is_overridden);
  must(link_class(thread, derived));
  EXPECT_TRUE(method_of(*derived.super, "shared").is_overridden);
  EXPECT_FALSE(method_of(*derived.super, "lost").is_overridden);
}

TEST_F(DispatchTest, TheMostSpecificDefaultMethodWins) {
  Class& diamond = load("linking/Cases$Diamond");
  Method& greet = method_of(top, "greet");
  EXPECT_EQ(selected_holder(diamond, greet), &load("linking/Cases$Middle"));
  EXPECT_EQ(lookup_method(diamond, greet.name, greet.descriptor)->holder, &load("linking/Cases$Middle"));
}

TEST_F(DispatchTest, UnrelatedDefaultMethodsConflict) {
  Class& torn = load(new_loader("linking/Cases$Diamond", "Empty", "Rival"), "linking/Cases$Diamond");
  EXPECT_EQ(failure_of(select_method(thread, torn, method_of(top, "greet"))),
            "java.lang.IncompatibleClassChangeError: Conflicting default methods: linking/Cases$Middle.greet "
            "linking/Cases$Rival.greet");
}

TEST_F(DispatchTest, TheReceiverMustImplementTheInterface) {
  InterfaceSelector& selector = selector_for(top, method_of(top, "greet"));
  EXPECT_EQ(&selector_for(top, method_of(top, "greet")), &selector);
  EXPECT_EQ(
      failure_of(select_interface_method(thread, base, selector)),
      "java.lang.IncompatibleClassChangeError: Class linking.Cases$Base does not implement the requested "
      "interface linking.Cases$Top");
}

TEST_F(DispatchTest, AnInterfaceInheritsOnlyThePublicMethodsOfObject) {
  EXPECT_NE(lookup_interface_method(top, Symbol::intern("hashCode"), Symbol::intern("()I")), nullptr);
  EXPECT_EQ(lookup_interface_method(top, Symbol::intern("finalize"), Symbol::intern("()V")), nullptr);
}

TEST_F(DispatchTest, AnOrdinaryMethodHidesASignaturePolymorphicOneOfItsName) {
  const Symbol get = Symbol::intern("get");
  EXPECT_NE(lookup_signature_polymorphic(load("java/lang/invoke/VarHandle"), get), nullptr);
  EXPECT_NE(lookup_signature_polymorphic(load("java/lang/invoke/IndirectVarHandle"), get), nullptr);
  EXPECT_EQ(lookup_signature_polymorphic(load("java/lang/invoke/VarHandleInts$FieldInstanceReadWrite"), get),
            nullptr);
}

}  // namespace
}  // namespace cortado
