#include "image/image_file.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "support/bits.h"
#include "tests/support/scratch_folder.h"

namespace cortado {
namespace {

namespace fs = std::filesystem;

class ImageFileTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(write("key"), std::nullopt); }

  std::optional<std::string> write(std::string_view key) const {
    ImageParts parts;
    parts[static_cast<size_t>(ImagePart::kKey)] = std::as_bytes(std::span(key));
    parts[static_cast<size_t>(ImagePart::kMetaspace)] = std::as_bytes(std::span(content));
    return write_image_file(path, parts);
  }

  // Empty if the file is accepted.
  std::string refusal_of(std::string_view key) const {
    std::string refusal;
    const bool is_accepted = ImageFile::open(path, key, refusal).has_value();
    EXPECT_EQ(is_accepted, refusal.empty());
    return is_accepted ? "" : refusal.substr(path.size() + 2);
  }

  void expect_only_the_old_file() const {
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator()), 1);
    EXPECT_EQ(refusal_of("key"), "");
  }

  ScratchFolder folder;
  std::string path = folder.path() + "/test.image";
  // The zeroes become holes, one of them at the end of the file.
  std::string content = "first" + std::string(200 * KiB, '\0') + "last" + std::string(200 * KiB, '\0');
};

TEST_F(ImageFileTest, GivesBackEachPart) {
  std::string refusal;
  const std::optional<ImageFile> file = ImageFile::open(path, "key", refusal);
  if (!file) FAIL() << refusal;
  EXPECT_EQ(file->read(ImagePart::kKey), "key");
  EXPECT_EQ(file->size_of(ImagePart::kGlobals), 0);
  EXPECT_TRUE(file->read(ImagePart::kMetaspace) == content);
}

TEST_F(ImageFileTest, KeepsWritesToAMappedPartOutOfTheFile) {
  std::string refusal;
  const std::optional<ImageFile> file = ImageFile::open(path, "key", refusal);
  if (!file) FAIL() << refusal;
  void* memory = mmap(nullptr, content.size(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(memory, MAP_FAILED);
  file->map_at(ImagePart::kMetaspace, memory);
  EXPECT_TRUE(std::string_view(static_cast<char*>(memory), content.size()) == content);
  *static_cast<char*>(memory) = 'x';
  EXPECT_TRUE(file->read(ImagePart::kMetaspace) == content);
  munmap(memory, content.size());
}

TEST_F(ImageFileTest, RefusesAnyOtherLength) {
  fs::permissions(path, fs::perms::owner_write, fs::perm_options::add);
  const size_t whole = fs::file_size(path);
  for (const size_t size : {whole + 1, whole - 1, whole / 2, size_t{8}, size_t{0}}) {
    fs::resize_file(path, size);
    EXPECT_EQ(refusal_of("key"), "it is not a whole image") << size;
  }
}

TEST_F(ImageFileTest, RefusesAnotherKey) {
  for (const std::string_view key : {"kez", "ke", "keys", ""})
    EXPECT_EQ(refusal_of(key), "it is for another VM, JDK, processor or interpreter flags") << key;
}

TEST_F(ImageFileTest, RefusesAMissingFile) {
  fs::remove(path);
  EXPECT_EQ(refusal_of("key"), "No such file or directory");
}

TEST_F(ImageFileTest, RefusesAFileOrFolderThatOthersCanWrite) {
  for (const std::string& place : {path, folder.path()}) {
    for (const fs::perms bit : {fs::perms::group_write, fs::perms::others_write}) {
      fs::permissions(place, bit, fs::perm_options::add);
      EXPECT_EQ(refusal_of("key"), "another user can write it") << place;
      fs::permissions(place, bit, fs::perm_options::remove);
      EXPECT_EQ(refusal_of("key"), "");
    }
  }
}

TEST_F(ImageFileTest, ReplacingLeavesAReaderItsOldFile) {
  std::string refusal;
  const std::optional<ImageFile> old = ImageFile::open(path, "key", refusal);
  if (!old) FAIL() << refusal;
  ASSERT_EQ(write("new"), std::nullopt);
  EXPECT_EQ(refusal_of("new"), "");
  EXPECT_EQ(old->read(ImagePart::kKey), "key");
}

TEST_F(ImageFileTest, AnUnwritableFolderKeepsTheOldFile) {
  // Root writes anywhere.
  constexpr uid_t kNobody = 65534;
  const bool is_root = geteuid() == 0;
  if (is_root && seteuid(kNobody) != 0) GTEST_SKIP() << "There is no other user.";
  if (!is_root) fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::remove);
  const std::optional<std::string> failure = write("new");
  if (is_root) CHECK(seteuid(0) == 0);
  fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::add);
  EXPECT_EQ(failure, "cannot write " + path + ": Permission denied");
  expect_only_the_old_file();
}

TEST_F(ImageFileTest, RunningOutOfRoomKeepsTheOldFile) {
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit small{100 * KiB, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  const std::optional<std::string> failure = write("new");
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(failure, "cannot write " + path + ": File too large");
  expect_only_the_old_file();
}

}  // namespace
}  // namespace cortado
