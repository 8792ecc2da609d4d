#include "runtime/loading/module_image.h"

#include <gtest/gtest.h>

#include <vector>

#include "classfile/parser.h"
#include "support/os.h"
#include "support/symbols.h"

namespace cortado {
namespace {

class ModuleImageTest : public testing::Test {
 protected:
  // The name that the class file found there gives itself.
  std::string name_inside(std::string_view module, std::string_view name) {
    intern_well_known_symbols();
    const std::optional<Bytes> bytes = image.find_class(module, name);
    if (!bytes) return "not found";
    Arena arena;
    const ParseResult parsed = parse_class_file(*bytes, arena);
    return parsed.ok() ? parsed.file->name.c_str() : parsed.error.message;
  }

  MappedFile file = *MappedFile::open(CORTADO_HOME "/lib/modules");
  ModuleImage image = *ModuleImage::open(file.bytes());
};

TEST_F(ModuleImageTest, FindsTheExactBytesOfAClass) {
  EXPECT_EQ(name_inside("java.base", "java/lang/Object"), "java/lang/Object");
  EXPECT_EQ(name_inside("java.base", "java/util/Map$Entry"), "java/util/Map$Entry");
  EXPECT_EQ(name_inside("java.sql", "java/sql/Date"), "java/sql/Date");
}

TEST_F(ModuleImageTest, LooksOnlyInTheGivenModule) {
  EXPECT_EQ(name_inside("java.base", "java/sql/Date"), "not found");
}

TEST_F(ModuleImageTest, AbsentNamesThatHashToOtherResourcesAreNotFound) {
  for (int i = 0; i < 1000; ++i)
    EXPECT_FALSE(image.find_class("java.base", fmt::format("java/lang/Absent{}", i)));
  EXPECT_FALSE(image.find_class("java.base", ""));
}

TEST_F(ModuleImageTest, RejectsOtherFilesAndATruncatedIndex) {
  EXPECT_FALSE(ModuleImage::open({}));
  EXPECT_FALSE(ModuleImage::open(std::vector<uint8_t>(4096, 1)));
  EXPECT_FALSE(ModuleImage::open(file.bytes().first(4096)));
}

}  // namespace
}  // namespace cortado
