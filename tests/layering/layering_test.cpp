// Includes point one way: a folder of src/ includes only itself and folders of lower layers.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "support/text.h"

namespace cortado {
namespace {

// Folders that share a layer do not include each other.
const std::map<std::string_view, int> kLayers = {
    {"support", 0}, {"classfile", 1}, {"slotcode", 2}, {"object", 3},    {"gc", 4},  {"code", 5},
    {"runtime", 6}, {"x86", 7},       {"interp", 8},   {"jit", 8},       {"jni", 9}, {"jdk", 10},
    {"probes", 11}, {"image", 11},    {"vm", 12},      {"launcher", 13}, {"lab", 13}};

bool is_allowed(std::string_view folder, std::string_view line) {
  if (!take_prefix(line, "#include ")) return true;
  if (line.starts_with("<asmjit")) return folder == "x86" || folder == "interp" || folder == "jit";
  const bool is_quoted = line.starts_with('"');
  line.remove_prefix(1);
  const auto included = kLayers.find(take_until(line, '/'));
  // A quoted path starts at src/, so a relative one cannot slip past.
  if (included == kLayers.end()) return !is_quoted;
  return included->first == folder || included->second < kLayers.at(folder);
}

TEST(Layering, TheRuleRefusesEachWrongDirection) {
  EXPECT_TRUE(is_allowed("gc", "#include \"object/layout.h\""));
  EXPECT_TRUE(is_allowed("gc", "#include <sys/mman.h>"));
  EXPECT_FALSE(is_allowed("gc", "#include \"runtime/thread.h\""));
  EXPECT_FALSE(is_allowed("gc", "#include <runtime/thread.h>"));
  EXPECT_FALSE(is_allowed("gc", "#include \"../runtime/thread.h\""));
  EXPECT_FALSE(is_allowed("interp", "#include \"jit/policy.h\""));
  EXPECT_FALSE(is_allowed("runtime", "#include <asmjit/x86.h>"));
}

TEST(Layering, EverySourceFileFollowsTheRule) {
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_ROOT)) {
    if (!entry.is_regular_file()) continue;
    ++files;
    const std::filesystem::path name = entry.path().lexically_relative(SOURCE_ROOT);
    const std::string folder = *name.begin();
    ASSERT_TRUE(kLayers.contains(folder)) << "src/" << folder << " has no layer";
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);)
      EXPECT_TRUE(is_allowed(folder, line)) << name << ": " << line;
  }
  EXPECT_GT(files, 50);
}

}  // namespace
}  // namespace cortado
