#include "support/os.h"

#include <gtest/gtest.h>

#include <thread>

#include "support/bits.h"
#include "support/cgroup.h"
#include "support/flags.h"
#include "support/futex_lock.h"
#include "tests/support/scratch_folder.h"

namespace cortado {
namespace {

TEST(MemoryDeathTest, OnlyCommittedPagesAreAccessibleAndTheyStartZeroed) {
  void* start = reserve_memory(4 * MiB, kHugePageSize);
  ASSERT_NE(start, nullptr);
  EXPECT_TRUE(is_aligned(start, kHugePageSize));
  EXPECT_EQ(reserve_memory_at(start, page_size()), nullptr);
  volatile char& byte = *static_cast<char*>(start);
  for (int round = 0; round < 2; ++round) {
    EXPECT_DEATH(byte = 1, "");
    ASSERT_TRUE(commit_memory(start, page_size()));
    EXPECT_EQ(byte, 0);
    byte = 1;
    uncommit_memory(start, page_size());
  }
  release_memory(start, 4 * MiB);
  EXPECT_EQ(reserve_memory_at(start, 4 * MiB), start);
  release_memory(start, 4 * MiB);
}

TEST(Futex, AWaitEndsOnAChangedWordOrATimeout) {
  const std::atomic<uint32_t> word = 1;
  EXPECT_TRUE(futex_wait(word, 0, 60'000'000'000));
  const int64_t start = monotonic_nanos();
  EXPECT_FALSE(futex_wait(word, 1, 2'000'000));
  EXPECT_GE(monotonic_nanos() - start, 2'000'000);
}

TEST(FutexLock, AdmitsOneThreadAtATime) {
  FutexLock lock;
  int total = 0;
  const auto add = [&] {
    for (int i = 0; i < 200; ++i) {
      const FutexLock::Guard guard(lock);
      const int before = total;
      if (i % 20 == 0) std::this_thread::yield();
      total = before + 1;
    }
  };
  {
    const std::jthread threads[] = {std::jthread(add), std::jthread(add), std::jthread(add)};
  }
  EXPECT_EQ(total, 600);
}

TEST(Machine, TheProcessorCountCanBeOverridden) {
  EXPECT_GE(processor_count(), 1U);
  EXPECT_GE(physical_memory(), 16 * MiB);
  mutable_flags().ActiveProcessorCount = 777;
  EXPECT_EQ(processor_count(), 777U);
  mutable_flags().ActiveProcessorCount = 0;
}

TEST(MappedFile, MapsRegularFilesOnly) {
  const ScratchFolder folder;
  const auto content_of = [](const std::string& path) {
    const std::optional<MappedFile> file = MappedFile::open(path.c_str());
    return file ? std::string(file->bytes().begin(), file->bytes().end()) : "not mapped";
  };
  EXPECT_EQ(content_of(folder.write("full", "text")), "text");
  EXPECT_EQ(content_of(folder.write("empty", "")), "");
  EXPECT_EQ(content_of(folder.path()), "not mapped");
  EXPECT_EQ(content_of(folder.path() + "/absent"), "not mapped");
}

TEST(Cgroup, Version2TakesTheTightestLimitOfAnyAncestor) {
  const ScratchFolder root;
  root.write("a/memory.max", "1000\n");
  root.write("a/cpu.max", "max 100000\n");
  root.write("a/b/memory.max", "max\n");
  root.write("a/b/cpu.max", "150000 100000\n");
  const CgroupLimits limits = read_cgroup_limits(root.write("membership", "0::/a/b\n"), root.path());
  EXPECT_EQ(limits.memory, 1000U);
  EXPECT_EQ(limits.processors, 2U);
}

TEST(Cgroup, Version1FallsBackToTheMountsRoot) {
  const ScratchFolder root;
  root.write("memory/memory.limit_in_bytes", "2000\n");
  root.write("cpu,cpuacct/cpu.cfs_quota_us", "300\n");
  root.write("cpu,cpuacct/cpu.cfs_period_us", "100\n");
  const CgroupLimits limits =
      read_cgroup_limits(root.write("membership", "5:pids:/x\n4:memory:/x\n3:cpu,cpuacct:/x\n"), root.path());
  EXPECT_EQ(limits.memory, 2000U);
  EXPECT_EQ(limits.processors, 3U);
  EXPECT_EQ(read_cgroup_limits(root.path() + "/absent", root.path()).memory, UINT64_MAX);
}

}  // namespace
}  // namespace cortado
