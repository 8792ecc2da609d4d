#include "runtime/modules/modules.h"

#include "runtime/linking/access.h"
#include "runtime/loading/mirrors.h"
#include "runtime/loading/names.h"
#include "tests/runtime/loading/loading_fixture.h"

namespace cortado {
namespace {

using ModulesTest = LoadingFixture;

TEST_F(ModulesTest, AClassIsInTheModuleThatClaimsItsPackage) {
  EXPECT_EQ(describe_origin(load("java/lang/String")),
            "java.lang.String is in module java.base of loader 'bootstrap'");
  EXPECT_EQ(describe_origin(load("java/sql/Date")),
            "java.sql.Date is in module java.sql of loader 'platform'");
  EXPECT_EQ(describe_origins(load("loading/Samples"), load("linking/Cases")),
            "loading.Samples and linking.Cases are in unnamed module of loader 'app'");
}

TEST_F(ModulesTest, TheJavaObjectLeadsBackToItsModule) {
  for (const char* name : {"java/lang/String", "java/sql/Date", "loading/Samples"}) {
    Class& cls = load(name);
    EXPECT_EQ(&module_of(module_object_of(cls)), &module_of(cls)) << name;
  }
}

TEST_F(ModulesTest, APublicClassIsAccessibleOnlyIfItsPackageIsExported) {
  Class& accessor = load("loading/Samples");
  EXPECT_TRUE(can_access_class(accessor, load("java/util/List")));
  // The fixture exports this one on the command line.
  EXPECT_TRUE(can_access_class(accessor, load("jdk/internal/misc/VM")));
  EXPECT_NE(failure_of(check_class_access(thread, accessor, load("[Lsun/nio/ch/Net;")))
                .find("because module java.base does not export sun.nio.ch to unnamed module @0x"),
            std::string::npos);
}

TEST_F(ModulesTest, AQualifiedExportServesOnlyItsTargets) {
  Class& internal = load("jdk/internal/reflect/Reflection");
  EXPECT_TRUE(can_access_class(load("java/sql/Date"), internal));
  EXPECT_FALSE(can_access_class(load("loading/Samples"), internal));
}

TEST_F(ModulesTest, ANamedModuleSeesOnlyWhatItReads) {
  Class& logger = load("java/util/logging/Logger");
  Class& date = load("java/sql/Date");
  EXPECT_TRUE(can_access_class(date, logger));
  EXPECT_NE(failure_of(check_class_access(thread, logger, date))
                .find("because module java.logging does not read module java.sql"),
            std::string::npos);
}

TEST_F(ModulesTest, ABootPackageHasALocationOnceItHasAClass) {
  EXPECT_EQ(boot_package_location("java/lang").view(), "jrt:/java.base");
  EXPECT_FALSE(boot_package_location("javax/security/auth/callback"));
  load("javax/security/auth/callback/Callback");
  EXPECT_EQ(boot_package_location("javax/security/auth/callback").view(), "jrt:/java.base");
}

}  // namespace
}  // namespace cortado
