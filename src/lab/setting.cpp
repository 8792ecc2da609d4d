#include "lab/setting.h"

#include <filesystem>

#include "lab/error.h"
#include "lab/files.h"
#include "lab/java_options.h"

namespace cortado::lab {

bool Setting::is_cortado() const { return std::filesystem::path(launcher).filename() == "cortado"; }

Setting Setting::with_flag(std::string flag) const {
  Setting extended = *this;
  extended.flags.push_back(std::move(flag));
  return extended;
}

Setting cortado_setting(std::string label, std::vector<std::string> flags) {
  return {std::move(label), installed_path("bin/cortado"), std::move(flags)};
}

std::vector<Setting> tier_settings() {
  return {
      cortado_setting("interpreter", {"-Xint"}),
      cortado_setting("template JIT", {"-XX:+UseCompiler", "-XX:TieredStopAtLevel=1"}),
  };
}

Setting parse_setting(const std::string& text) {
  const std::vector<std::string> words = split_words(text);
  if (words.empty()) throw Error("a setting is empty; give a launcher, flags or both");
  if (words[0].starts_with('-')) return cortado_setting(text, words);
  return {text, words[0], {words.begin() + 1, words.end()}};
}

}  // namespace cortado::lab
