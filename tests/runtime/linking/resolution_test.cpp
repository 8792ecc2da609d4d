#include "runtime/linking/resolution.h"

#include "runtime/linking/access.h"
#include "tests/runtime/loading/loading_fixture.h"

namespace cortado {
namespace {

class ResolutionTest : public LoadingFixture {
 protected:
  Class& user(std::string_view from = "", std::string_view to = "") {
    return load(new_loader("linking/Cases$User", from, to), "linking/Cases$User");
  }

  Result<Value> run(Class& cls, std::string_view method) {
    TRY(initialize(thread, cls));
    return call_java(thread, method_of(cls, method), {});
  }

  static CpIndex class_entry(const Class& cls, std::string_view name) {
    const ConstantPool& pool = cls.file->pool;
    for (uint16_t i = 1; i < pool.size(); ++i) {
      if (pool.has(CpIndex{i}, CpTag::kClass) && pool.class_name(CpIndex{i}).view() == name)
        return CpIndex{i};
    }
    UNREACHABLE();
  }
};

TEST_F(ResolutionTest, NamesAMissingMethodAsSourceCodeWould) {
  EXPECT_EQ(failure_of(run(user("lost", "gone"), "callLost")),
            "java.lang.NoSuchMethodError: 'void linking.Cases$Base.gone()'");
}

TEST_F(ResolutionTest, APackageDoesNotSpanLoaders) {
  EXPECT_EQ(failure_of(run(load("linking/Cases$User"), "readSecret")), "");
  EXPECT_TRUE(starts_with(failure_of(run(user(), "readSecret")),
                          "java.lang.IllegalAccessError: class linking.Cases$User tried to access field "
                          "linking.Cases$Base.secret"));
}

TEST_F(ResolutionTest, RemembersAFailureWithoutAskingTheLoaderAgain) {
  Class& cls = user("Derived", "Missing");
  const CpIndex index = class_entry(cls, "linking/Cases$Missing");
  const std::string first = failure_of(resolve_class(thread, cls, index));
  EXPECT_EQ(first, "java.lang.NoClassDefFoundError: linking/Cases$Missing");
  const auto requests = loader_field<int32_t>(*cls.loader, "requests");
  EXPECT_EQ(failure_of(resolve_class(thread, cls, index)), first);
  EXPECT_EQ(loader_field<int32_t>(*cls.loader, "requests"), requests);
  EXPECT_EQ(resolved_class(cls, index), nullptr);
}

TEST_F(ResolutionTest, VerificationConsultsTheLoadedHierarchy) {
  Class& cls = user("Derived", "Diamond");
  EXPECT_TRUE(starts_with(failure_of(link_class(thread, cls)), "java.lang.VerifyError"));
  EXPECT_EQ(cls.state, ClassState::kLoaded);
}

TEST_F(ResolutionTest, AClassWhoseHostIsInAnotherLoaderIsItsOwnNest) {
  Class& host = load("linking/Cases");
  EXPECT_EQ(must(nest_host(thread, load("linking/Cases$User"))), &host);
  Class& stranger = user();
  EXPECT_EQ(must(nest_host(thread, stranger)), &stranger);
}

}  // namespace
}  // namespace cortado
