#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "tests/run_command.h"

namespace cortado {
namespace {

// With their versions, as name@version.
std::set<std::string> dynamic_symbols(const std::string& arguments) {
  const Outcome listing = run_command("nm --dynamic --format=just-symbols " + arguments);
  EXPECT_EQ(listing.status, 0) << listing;
  std::set<std::string> symbols;
  std::istringstream lines(listing.output);
  for (std::string symbol; std::getline(lines, symbol);) {
    if (const size_t at = symbol.find("@@"); at != std::string::npos) symbol.erase(at, 1);
    symbols.insert(symbol);
  }
  return symbols;
}

bool belongs_to_the_vm(const std::string& symbol) {
  return symbol.starts_with("JVM_") || symbol.starts_with("JNI_") || symbol.starts_with("jio_");
}

std::set<std::string> exports() {
  return dynamic_symbols("--defined-only '" CORTADO_HOME "/lib/server/libjvm.so'");
}

TEST(Exports, CoverEveryImportOfTheJdk) {
  // A minimal installation leaves some links to optional libraries dangling.
  std::set<std::string> imports =
      dynamic_symbols("--undefined-only $(find -L '" CORTADO_HOME "/lib' -maxdepth 1 -type f -name '*.so')");
  std::erase_if(imports, [](const std::string& symbol) { return !belongs_to_the_vm(symbol); });
  ASSERT_GT(imports.size(), 150U);
  const std::set<std::string> exported = exports();
  for (const std::string& symbol : imports) {
    // A few imports name no version, and accept any.
    EXPECT_TRUE(exported.contains(symbol) || exported.contains(symbol + "@SUNWprivate_1.1")) << symbol;
  }
}

TEST(Exports, HideEverythingElse) {
  for (const std::string& symbol : exports()) {
    EXPECT_TRUE(belongs_to_the_vm(symbol) || symbol == "SUNWprivate_1.1") << symbol;
  }
}

// Other threads run on while one calls exit(). The symbol table's destructors do nothing.
TEST(Imports, NothingIsDestroyedAtExit) {
  const Outcome users = run_command("cd '" CORTADO_HOME
                                    "/../src' && nm -A --undefined-only */libcortado_*.a | "
                                    "grep -v ^lab/ | grep -w __cxa_atexit | cut -d: -f2");
  EXPECT_EQ(users.output, "symbol.cpp.o\n");
}

}  // namespace
}  // namespace cortado
