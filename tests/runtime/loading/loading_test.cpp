#include "runtime/loading/loading.h"

#include <algorithm>

#include "runtime/loading/loader_constraints.h"
#include "runtime/loading/mirrors.h"
#include "tests/runtime/loading/loading_fixture.h"

namespace cortado {
namespace {

class LoadingTest : public LoadingFixture {
 protected:
  // Of loading/Samples$Child, with another superclass.
  std::string failure_extending(std::string_view super) {
    return load_failure(new_loader("loading/Samples$Child", "Samples$Plain", super), "loading/Samples$Child");
  }

  ClassDefinition plain_definition() {
    ClassDefinition definition;
    definition.bytes = load("loading/Samples$Plain").file->bytes;
    return definition;
  }
};

TEST_F(LoadingTest, RecordsTheInitiatingLoaderAndAsksItOnlyOnceUnderItsLock) {
  LoaderData& loader = new_loader("");
  const Symbol name = Symbol::intern("loading/Samples$Plain");
  EXPECT_EQ(find_loaded_class(loader, name), nullptr);
  Class& cls = load(loader, name.view());
  EXPECT_EQ(cls.loader, &application_loader());
  EXPECT_EQ(find_loaded_class(loader, name), &cls);
  EXPECT_EQ(&load(loader, name.view()), &cls);
  EXPECT_EQ(loader_field<int32_t>(loader, "requests"), 1);
  EXPECT_TRUE(loader_field<bool>(loader, "wasLocked"));
}

TEST_F(LoadingTest, AMissingClassIsAnErrorOnlyForResolution) {
  const Symbol name = Symbol::intern("p/Absent");
  EXPECT_EQ(must(try_load_class(thread, boot_loader(), name)), nullptr);
  EXPECT_EQ(failure_of(try_load_class(thread, application_loader(), name)),
            "java.lang.ClassNotFoundException: p.Absent");
  EXPECT_EQ(load_failure(application_loader(), "p/Absent"), "java.lang.NoClassDefFoundError: p/Absent");
}

TEST_F(LoadingTest, DetectsACycleOfSuperclasses) {
  LoaderData& loader =
      new_loader("loading/Samples$Child loading/Samples$Third", "Samples$Plain", "Samples$Third");
  EXPECT_EQ(load_failure(loader, "loading/Samples$Child"),
            "java.lang.ClassCircularityError: loading/Samples$Child");
}

TEST_F(LoadingTest, RejectsSuperclassesThatCannotBeExtended) {
  const std::string prefix = "java.lang.IncompatibleClassChangeError: class loading.Samples$Child ";
  EXPECT_EQ(failure_extending("Samples$Facet"),
            prefix + "has interface loading.Samples$Facet as super class");
  EXPECT_EQ(failure_extending("Samples$Final"),
            prefix + "cannot inherit from final class loading.Samples$Final");
  EXPECT_EQ(failure_extending("Samples$Guard"),
            prefix + "cannot inherit from sealed class loading.Samples$Guard");
  EXPECT_TRUE(
      starts_with(failure_extending("Samples$Inner"),
                  "java.lang.IllegalAccessError: class loading.Samples$Child cannot access its superclass"));
}

TEST_F(LoadingTest, RejectsASecondDefinition) {
  LoaderData& loader = new_loader("");
  must(define_class(thread, loader, plain_definition()));
  EXPECT_NE(failure_of(define_class(thread, loader, plain_definition()))
                .find("attempted duplicate class definition for loading.Samples$Plain"),
            std::string::npos);
}

TEST_F(LoadingTest, OnlyTheJdkDefinesJavaPackages) {
  ClassDefinition definition;
  definition.bytes = load("java/util/Optional").file->bytes;
  EXPECT_EQ(failure_of(define_class(thread, new_loader(""), definition)),
            "java.lang.SecurityException: Prohibited package name: java.util");
}

TEST_F(LoadingTest, AHiddenClassHasAUniqueNameThatNoLoaderKnows) {
  ClassDefinition definition = plain_definition();
  definition.is_hidden = true;
  Class& first = *must(define_class(thread, application_loader(), definition));
  Class& second = *must(define_class(thread, application_loader(), definition));
  EXPECT_NE(first.name, second.name);
  EXPECT_EQ(find_loaded_class(application_loader(), first.name), nullptr);
  EXPECT_TRUE(starts_with(external_name(first), "loading.Samples$Plain/0x"));
  EXPECT_EQ(external_name(*must(array_class_of(thread, first))), "[L" + external_name(first) + ";");
  EXPECT_TRUE(method_of(first, "<init>").is_hidden);
}

TEST_F(LoadingTest, ArraysAreCovariantAndBelongToTheirElementsLoader) {
  Class& children = load("[[Lloading/Samples$Child;");
  EXPECT_EQ(children.loader, &application_loader());
  for (const char* super : {"[[Lloading/Samples$Plain;", "[[Ljava/lang/Object;", "[Ljava/lang/Object;",
                            "[Ljava/lang/Cloneable;", "java/io/Serializable"}) {
    EXPECT_TRUE(children.is_subtype_of(load(super))) << super;
    EXPECT_FALSE(load(super).is_subtype_of(children)) << super;
  }
  EXPECT_TRUE(load("[[I").is_subtype_of(load("[Ljava/lang/Object;")));
  EXPECT_FALSE(load("[I").is_subtype_of(load("[Ljava/lang/Object;")));
  EXPECT_TRUE(load("[[[[[[[[[[Ljava/lang/String;").is_subtype_of(load("[[[[[[[[[Ljava/lang/Object;")));
  EXPECT_EQ(must(try_load_class(thread, boot_loader(), Symbol::intern("[V"))), nullptr);
}

TEST_F(LoadingTest, TheNearestFinalizeDecidesWhetherInstancesAreFinalized) {
  EXPECT_FALSE(load("loading/Samples$Plain").has_finalizer);
  EXPECT_TRUE(load("loading/Samples$StillFinalized").has_finalizer);
  EXPECT_FALSE(load("loading/Samples$NoLongerFinalized").has_finalizer);
}

TEST_F(LoadingTest, TrustsOnlyFinalFieldsThatNothingChanges) {
  EXPECT_TRUE(field_of(load("java/lang/String"), "value").is_trusted_final);
  EXPECT_TRUE(field_of(load("java/lang/Integer"), "TYPE").is_trusted_final);
  EXPECT_TRUE(field_of(load("loading/Samples$Point"), "x").is_trusted_final);
  EXPECT_FALSE(field_of(load("java/lang/System"), "out").is_trusted_final);
  EXPECT_FALSE(field_of(load("java/util/Optional"), "value").is_trusted_final);
}

TEST_F(LoadingTest, TheReferentOfAWeakReferenceIsNotListedAsAStrongField) {
  Class& reference = load("java/lang/ref/Reference");
  Class& entry = load("java/util/WeakHashMap$Entry");
  EXPECT_EQ(entry.shape, Shape::kWeakReference);
  EXPECT_EQ(std::ranges::count(entry.ref_offsets, field_of(reference, "referent").offset), 0);
  EXPECT_EQ(std::ranges::count(entry.ref_offsets, field_of(reference, "queue").offset), 1);
  EXPECT_TRUE(std::ranges::is_sorted(entry.ref_offsets));
}

TEST_F(LoadingTest, InjectedFieldsAreWhereMachineCodeExpectsThem) {
  EXPECT_EQ(field_of(load("java/lang/Class"), "vm_class").offset, MirrorLayout::kClass);
  EXPECT_EQ(field_of(load("java/lang/invoke/MemberName"), "vm_target").offset, MemberNameLayout::kTarget);
  EXPECT_EQ(field_of(load("java/lang/invoke/MemberName"), "vm_index").offset, MemberNameLayout::kIndex);
}

TEST_F(LoadingTest, MirrorsOlderThanJavaBaseHaveItAsTheirModule) {
  const Handle<Object> java_base = thread.root(module_object_of(load("java/util/zip/Adler32")));
  ASSERT_TRUE(java_base);
  EXPECT_EQ(module_object_of(load("java/lang/Object")), java_base.get());
  EXPECT_EQ(module_object_of(primitive_array_class(BasicType::kInt)), java_base.get());
}

TEST_F(LoadingTest, AConstraintBindsLoadersThatHaveNotLoadedTheClassYet) {
  const char* name = "loading/Samples$Plain";
  const Symbol descriptor = Symbol::intern("(I)[Lloading/Samples$Plain;");
  LoaderData& first = new_loader(name);
  LoaderData& between = new_loader("");
  LoaderData& last = new_loader(name);
  EXPECT_FALSE(constrain_descriptor(descriptor, first, between));
  EXPECT_FALSE(constrain_descriptor(descriptor, last, between));
  load(first, name);
  EXPECT_TRUE(starts_with(load_failure(last, name), "java.lang.LinkageError: loader constraint violation"));
}

TEST_F(LoadingTest, LoadersThatAlreadyDisagreeCannotBeConstrained) {
  LoaderData& loader = new_loader("loading/Samples$Plain");
  const Symbol name = load(loader, "loading/Samples$Plain").name;
  load(name.view());
  EXPECT_EQ(constrain_descriptor(Symbol::intern("Lloading/Samples$Plain;"), loader, application_loader()),
            name);
}

}  // namespace
}  // namespace cortado
