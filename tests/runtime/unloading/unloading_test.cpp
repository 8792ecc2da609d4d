#include "runtime/unloading/unloading.h"

#include "object/method_area.h"
#include "runtime/heap/collection.h"
#include "runtime/linking/dispatch.h"
#include "runtime/loading/loader_constraints.h"
#include "runtime/loading/loader_tables.h"
#include "runtime/modules/modules.h"
#include "tests/runtime/loading/loading_fixture.h"

namespace cortado {
namespace {

constexpr std::string_view kPlain = "loading/Samples$Plain";

class UnloadingTest : public LoadingFixture {
 protected:
  void SetUp() override { collect_fully(thread); }

  // Returns how many classes went with the loader.
  size_t use_and_drop_loader(std::string_view own, FunctionRef<void(LoaderData&)> use) {
    const size_t before = unloaded_class_count();
    {
      const HandleScope scope(thread);
      use(new_loader(own));
    }
    collect_fully(thread);
    return unloaded_class_count() - before;
  }
};

TEST_F(UnloadingTest, ReturnsAllOfALoadersMetaspace) {
  const auto load_plain = [&](LoaderData& loader) { must(array_class_of(thread, load(loader, kPlain))); };
  use_and_drop_loader(kPlain, load_plain);  // Loads what the library needs for it.
  const size_t before = metaspace_committed();
  EXPECT_EQ(use_and_drop_loader(kPlain, load_plain), 1U);
  EXPECT_EQ(metaspace_committed(), before);
}

TEST_F(UnloadingTest, FreesSymbolsWithTheirLoader) {
  use_and_drop_loader("", [&](LoaderData& loader) {
    package_named(loader, "short/lived");
    collect_fully(thread);
    EXPECT_TRUE(Symbol::find("short/lived"));
  });
  EXPECT_FALSE(Symbol::find("short/lived"));
}

TEST_F(UnloadingTest, AConstraintForgetsTheClassOfAnUnloadedLoader) {
  const Symbol descriptor = Symbol::intern("Lloading/Samples$Plain;");
  LoaderData& first = new_loader(kPlain);
  LoaderData& second = new_loader(kPlain);
  use_and_drop_loader(kPlain, [&](LoaderData& loader) {
    load(loader, kPlain);
    EXPECT_FALSE(constrain_descriptor(descriptor, first, loader));
    EXPECT_FALSE(constrain_descriptor(descriptor, second, loader));
  });
  EXPECT_EQ(load_failure(first, kPlain), "");
  EXPECT_TRUE(starts_with(load_failure(second, kPlain), "java.lang.LinkageError: loader constraint"));
}

TEST_F(UnloadingTest, AModuleSetForgetsAnUnloadedModule) {
  LoaderData& owner = new_loader("");
  const Module& kept = *new_loader("").tables->unnamed_module;
  ModuleSet& reads = owner.tables->unnamed_module->reads;
  const Module* dropped = nullptr;
  use_and_drop_loader("", [&](LoaderData& loader) {
    dropped = loader.tables->unnamed_module;
    reads.add(*dropped, owner);
    reads.add(kept, owner);
    EXPECT_TRUE(reads.contains(*dropped));
  });
  EXPECT_FALSE(reads.contains(*dropped));  // Compares addresses only.
  EXPECT_TRUE(reads.contains(kept));
}

TEST_F(UnloadingTest, ASelectorForgetsAnUnloadedTarget) {
  Class& interface = load("unloading/Service");
  InterfaceSelector& selector = selector_for(interface, method_of(interface, "serve"));
  use_and_drop_loader("unloading/Service$Provider", [&](LoaderData& loader) {
    const Method* selected =
        must(select_interface_method(thread, load(loader, "unloading/Service$Provider"), selector));
    EXPECT_EQ(selector.first_selected, selected);
  });
  EXPECT_EQ(selector.first_selected, nullptr);
}

}  // namespace
}  // namespace cortado
