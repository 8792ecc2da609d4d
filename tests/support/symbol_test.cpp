#include "support/symbol.h"

#include <gtest/gtest.h>

#include <thread>
#include <unordered_set>

#include "support/symbols.h"

namespace cortado {
namespace {

TEST(Symbol, EqualTextGivesTheSameSymbol) {
  const Symbol symbol = Symbol::intern(std::string_view("java/lang/Strings").substr(0, 16));
  EXPECT_EQ(symbol, Symbol::intern("java/lang/String"));
  EXPECT_NE(symbol, Symbol::intern("java/lang/Strinh"));
  EXPECT_STREQ(symbol.c_str(), "java/lang/String");
  EXPECT_EQ(fmt::format("[{:>17}]", symbol), "[ java/lang/String]");
}

TEST(Symbol, NullDiffersFromEmpty) {
  EXPECT_FALSE(Symbol());
  EXPECT_TRUE(Symbol::intern(""));
  EXPECT_EQ(Symbol().view(), "");
}

TEST(Symbol, FindingDoesNotIntern) {
  const size_t before = symbol_table_usage().symbols;
  EXPECT_FALSE(Symbol::find("never interned"));
  EXPECT_EQ(symbol_table_usage().symbols, before);
}

TEST(Symbol, RacingThreadsAgreeWhileTheTableGrows) {
  constexpr size_t kCount = 60000;
  std::vector<Symbol> seen[3];
  {
    std::vector<std::jthread> threads;
    for (std::vector<Symbol>& symbols : seen) {
      threads.emplace_back([&] {
        for (size_t i = 0; i < kCount; ++i) symbols.push_back(Symbol::intern(fmt::format("p/Raced${}", i)));
      });
    }
  }
  EXPECT_TRUE(seen[0] == seen[1] && seen[1] == seen[2]);
  std::unordered_set<uint32_t> hashes;
  for (size_t i = 0; i < kCount; ++i) {
    ASSERT_TRUE(Symbol::find(fmt::format("p/Raced${}", i)) == seen[0][i]);
    hashes.insert(seen[0][i].hash());
  }
  EXPECT_GT(hashes.size(), kCount - 10);
}

TEST(Symbol, WellKnownSymbolsAreOrdinaryOnes) {
  intern_well_known_symbols();
  EXPECT_EQ(sym::init, Symbol::intern("<init>"));
  EXPECT_EQ(sym::java_lang_Object.view(), "java/lang/Object");
}

TEST(SymbolOwner, KeepsASymbolUntilItsLastOwnerIsGone) {
  {
    SymbolOwner last;
    const Symbol symbol = last.intern("owned twice");
    EXPECT_EQ(SymbolOwner().intern("owned twice"), symbol);
    free_unowned_symbols();
    EXPECT_EQ(Symbol::find("owned twice"), symbol);
  }
  free_unowned_symbols();
  EXPECT_FALSE(Symbol::find("owned twice"));
}

TEST(SymbolOwner, LeavesASymbolThatWasLaterInternedForGood) {
  const Symbol symbol = SymbolOwner().intern("adopted");
  EXPECT_EQ(Symbol::intern("adopted"), symbol);
  free_unowned_symbols();
  EXPECT_EQ(Symbol::find("adopted"), symbol);
}

TEST(SymbolOwner, FreeingHidesNoOtherSymbol) {
  constexpr int kCount = 20'000;
  SymbolOwner keeper;
  free_unowned_symbols();
  const size_t before = symbol_table_usage().symbols;
  for (int i = 0; i < kCount; ++i) {
    SymbolOwner().intern(fmt::format("dropped {}", i));
    keeper.intern(fmt::format("kept {}", i));
  }
  free_unowned_symbols();
  EXPECT_EQ(symbol_table_usage().symbols, before + kCount);
  for (int i = 0; i < kCount; ++i) ASSERT_TRUE(Symbol::find(fmt::format("kept {}", i))) << i;
}

}  // namespace
}  // namespace cortado
