#include "runtime/linking/linking.h"
#include "tests/runtime/loading/loading_fixture.h"

namespace cortado {
namespace {

class InitializationTest : public LoadingFixture {
 protected:
  static std::string static_text(Class& cls, std::string_view field) {
    return to_modified_utf8(Ref<Object>(cls.mirror()->load_ref(field_of(cls, field).offset)).as<String>());
  }
};

TEST_F(InitializationTest, RunsTheSuperclassThenInterfacesWithDefaultMethods) {
  initialized_class("linking/Cases$Offspring");
  EXPECT_EQ(static_text(load("linking/Cases$Log"), "order"), "Parent Loud Offspring");
}

TEST_F(InitializationTest, AssignsConstantValues) {
  Class& cls = initialized_class("linking/Cases$Offspring");
  EXPECT_EQ(static_text(cls, "TEXT"), "constant");
  EXPECT_EQ(cls.mirror()->field<int64_t>(field_of(cls, "NUMBER").offset), -2);
}

TEST_F(InitializationTest, AFailureIsFinal) {
  Class& cls = load(new_loader("linking/Cases$Failing"), "linking/Cases$Failing");
  EXPECT_EQ(failure_of(initialize(thread, cls)), "java.lang.ExceptionInInitializerError");
  EXPECT_EQ(failure_of(initialize(thread, cls)),
            "java.lang.NoClassDefFoundError: Could not initialize class linking.Cases$Failing");
}

}  // namespace
}  // namespace cortado
