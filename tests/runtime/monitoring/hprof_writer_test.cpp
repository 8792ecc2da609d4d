#include "runtime/monitoring/hprof_writer.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "tests/support/scratch_folder.h"
#include "tests/vm/hprof_file.h"

namespace cortado {
namespace {

TEST(HprofWriter, SegmentsAddUpWhereverTheBufferEnds) {
  const ScratchFolder folder;
  for (uint32_t length = HprofWriter::kBufferSize - 72; length < HprofWriter::kBufferSize - 48; ++length) {
    const std::string path = folder.write("dump", "");
    const int descriptor = open(path.c_str(), O_WRONLY);
    HprofWriter out(descriptor, 0);
    for (const uint32_t id : {1, 2}) {
      const std::vector<uint8_t> bytes(id == 1 ? length : 3, 7);
      out.begin(HprofEntry::kPrimitiveArray, 13 + bytes.size());
      out.put(id, uint32_t{0}, static_cast<uint32_t>(bytes.size()), hprof_code_of(BasicType::kByte));
      out.put_elements(bytes.data(), 1, bytes.size());
      out.begin(HprofEntry::kUnknownRoot, sizeof id);
      out.put(id);
    }
    EXPECT_EQ(out.finish(), 0);
    close(descriptor);
    EXPECT_EQ(out.size(), std::filesystem::file_size(path));
    EXPECT_EQ(HprofFile(path).items.at(2).elements, (std::vector<uint64_t>{7, 7, 7}));
  }
}

TEST(HprofWriter, KeepsTheErrorOfAFailedWrite) { EXPECT_EQ(HprofWriter(-1, 0).finish(), EBADF); }

}  // namespace
}  // namespace cortado
