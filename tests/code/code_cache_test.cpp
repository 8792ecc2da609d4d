#include "code/code_cache.h"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <fstream>
#include <string>

#include "code/compiled_method.h"

namespace cortado {
namespace {

constexpr uint32_t kSize = 1 << 20;

// A cache lasts as long as the process, so each test gives back what it takes.
CodeCache& cache() {
  static CodeCache instance({static_cast<std::byte*>(mmap(nullptr, kSize, PROT_NONE,
                                                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0)),
                             kSize});
  return instance;
}

std::string permissions_at(uintptr_t address) {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    const uintptr_t start = std::stoull(line, nullptr, 16);
    const uintptr_t end = std::stoull(line.substr(line.find('-') + 1), nullptr, 16);
    if (address >= start && address < end) return line.substr(line.find(' ') + 1, 3);
  }
  return "unmapped";
}

TEST(CodeCache, NoViewIsBothWritableAndExecutable) {
  const CodeAddress address = cache().next_stub();
  EXPECT_EQ(permissions_at(address), "r-x");
  EXPECT_EQ(permissions_at(reinterpret_cast<uintptr_t>(cache().writable(address))), "rw-");
}

TEST(CodeCache, RunsWhatWasWrittenThroughTheOtherView) {
  constexpr uint8_t kReturn42[] = {0xb8, 42, 0, 0, 0, 0xc3};
  const CodeAddress address = cache().next_stub();
  cache().add_stub(kReturn42);
  EXPECT_TRUE(cache().is_stub(address));
  EXPECT_EQ(reinterpret_cast<int (*)()>(uintptr_t{address})(), 42);
}

TEST(CodeCache, RefusesAMethodUntilThereIsRoom) {
  const size_t used = cache().used();
  const CodeAddress everything = cache().allocate_block(kSize / 2).value();
  EXPECT_FALSE(cache().is_stub(everything));
  EXPECT_EQ(CompiledMethod::create(cache(), {}, 1), nullptr);
  cache().free_block(everything, kSize / 2);
  CompiledMethod* code = CompiledMethod::create(cache(), {}, 1);
  ASSERT_NE(code, nullptr);
  code->destroy(cache());
  EXPECT_EQ(cache().used(), used);
}

TEST(CompiledMethod, FindsWhatAnAddressMeans) {
  CodeDescription description;
  description.locations = {{3, SlotLocation::Kind::kFrame, true, 0},
                           {4, SlotLocation::Kind::kRegister, false, 6}};
  description.sites = {{10, 0, 7, 0, 1, true}, {900, 1, 2, 1, 1, false}};
  description.handlers = {{1, 5, 300}};
  description.loop_entries = {{0, 5, 400}};
  CompiledMethod* before = CompiledMethod::create(cache(), {}, 100);
  CompiledMethod* code = CompiledMethod::create(cache(), description, 1000);

  EXPECT_EQ(&CompiledMethod::containing(cache(), before->entry() + 99), before);
  EXPECT_EQ(&CompiledMethod::containing(cache(), code->entry() + 900), code);
  EXPECT_EQ(code->site_at(code->entry() + 10).index, 7U);
  EXPECT_EQ(code->locations_of(code->site_at(code->entry() + 900))[0].slot, 4);
  EXPECT_DEATH(code->site_at(code->entry() + 11), "return_offset");
  EXPECT_EQ(code->handler_at(1, 5), code->entry() + 300);
  EXPECT_EQ(code->handler_at(0, 5), 0U);
  EXPECT_EQ(code->loop_entry_at(5), code->entry() + 400);
  code->destroy(cache());
  before->destroy(cache());
}

}  // namespace
}  // namespace cortado
