#include "runtime/loading/class_path.h"

#include <filesystem>
#include <fstream>

#include "classfile/parser.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

namespace fs = std::filesystem;

// libzip locks through the VM, which therefore has to be up.
class ClassPathTest : public JniTest {
 protected:
  ~ClassPathTest() override { fs::remove_all(root); }

  std::string folder_with(const char* folder, const char* file, const char* contents) {
    fs::create_directories((root / folder / file).parent_path());
    std::ofstream(root / folder / file) << contents;
    return root / folder;
  }

  std::string contents_of(std::string_view name) {
    const std::optional<ClassBytes> found = path.find_class(name, arena);
    return found ? std::string(found->bytes.begin(), found->bytes.end()) : "not found";
  }

  fs::path root = fs::path(testing::TempDir()) / fmt::format("class_path_test.{}", getpid());
  ClassPath path;
  Arena arena;
};

TEST_F(ClassPathTest, TheFirstEntryThatHasAClassWins) {
  folder_with("second", "p/B.class", "second B");
  path.append(folder_with("first", "p/A.class", "first A") + ":" +
              folder_with("second", "p/A.class", "second A"));
  EXPECT_EQ(contents_of("p/A"), "first A");
  EXPECT_EQ(contents_of("p/B"), "second B");
  EXPECT_EQ(contents_of("p/C"), "not found");
}

TEST_F(ClassPathTest, SkipsMissingEntriesAndFilesThatAreNotJars) {
  const std::string folder = folder_with("only", "A.class", "this is A, and not a jar");
  path.append(folder + "/missing::" + folder + "/A.class:" + folder);
  EXPECT_EQ(contents_of("A"), "this is A, and not a jar");
}

TEST_F(ClassPathTest, ReadsAClassFromAJar) {
  path.append(CORTADO_HOME "/lib/jrt-fs.jar");
  const std::optional<ClassBytes> found = path.find_class("jdk/internal/jimage/ImageHeader", arena);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->source, CORTADO_HOME "/lib/jrt-fs.jar");
  EXPECT_TRUE(
      parse_class_file(found->bytes, arena, {.expected_name = "jdk/internal/jimage/ImageHeader"}).ok());
  EXPECT_EQ(contents_of("jdk/internal/jimage/Absent"), "not found");
}

}  // namespace
}  // namespace cortado
