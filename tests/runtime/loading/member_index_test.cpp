#include "runtime/loading/member_index.h"

#include <gtest/gtest.h>

#include <vector>

#include "classfile/constant_pool.h"

namespace cortado {
namespace {

TEST(MemberIndex, TellsOverloadsApartInClassesOfEverySize) {
  const Symbol absent = Symbol::intern("absent");
  for (const size_t count : {0, 1, 8, 9, 11, 100, 65535}) {
    std::vector<NameAndType> members;
    for (size_t i = 0; i < count; ++i) {
      members.push_back(
          {Symbol::intern(fmt::format("m{}", i / 3)), Symbol::intern(fmt::format("d{}", i % 3))});
    }
    Arena arena;
    const MemberIndex<NameAndType> index(members, arena);
    for (NameAndType& member : members) {
      ASSERT_EQ(index.find(member.name, member.descriptor), &member);
      ASSERT_EQ(index.find(member.name, absent), nullptr);
    }
    EXPECT_EQ(index.find(absent, absent), nullptr);
  }
}

}  // namespace
}  // namespace cortado
