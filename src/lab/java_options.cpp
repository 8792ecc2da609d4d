#include "lab/java_options.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "support/text.h"

namespace cortado::lab {
namespace {

constexpr std::string_view kWhiteSpace = " \t\f\r\n";

constexpr std::string_view kOptionsWithValue[] = {"-cp",
                                                  "-classpath",
                                                  "--class-path",
                                                  "-p",
                                                  "--module-path",
                                                  "--upgrade-module-path",
                                                  "--add-modules",
                                                  "--enable-native-access",
                                                  "--limit-modules",
                                                  "--add-exports",
                                                  "--add-opens",
                                                  "--add-reads",
                                                  "--patch-module",
                                                  "--source"};

constexpr std::string_view kOtherLongOptions[] = {"--enable-preview", "--illegal-access", "--show-version",
                                                  "--show-module-resolution", "--disable-@files"};

char take_char(std::string_view& text) {
  const char first = text.front();
  text.remove_prefix(1);
  return first;
}

void skip_white_space(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
}

// The end of a line closes a quote too, unless a backslash continues the line.
void take_quoted(std::string_view& text, char quote, std::string& word) {
  while (!text.empty() && text.front() != '\n' && text.front() != '\r') {
    const char next = take_char(text);
    if (next == quote) return;
    if (next != '\\' || text.empty()) {
      word += next;
      continue;
    }
    const char escaped = take_char(text);
    const size_t control = std::string_view("tfrn").find(escaped);
    if (escaped == '\n' || escaped == '\r')
      skip_white_space(text);
    else
      word += control == std::string_view::npos ? escaped : "\t\f\r\n"[control];
  }
}

}  // namespace

bool starts_main(std::string_view word) {
  return !word.starts_with('-') || word == "-jar" || word == "-m" || word == "--module" ||
         word.starts_with("--module=");
}

bool takes_next_word(std::string_view option) { return std::ranges::count(kOptionsWithValue, option) != 0; }

bool is_long_java_option(std::string_view name) {
  return takes_next_word(name) || std::ranges::count(kOtherLongOptions, name) != 0;
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  for (skip_white_space(text); !text.empty(); skip_white_space(text)) {
    if (text.front() == '#') {
      take_until(text, '\n');
      continue;
    }
    std::string& word = words.emplace_back();
    while (!text.empty() && kWhiteSpace.find(text.front()) == std::string_view::npos) {
      const char next = take_char(text);
      if (next == '"' || next == '\'')
        take_quoted(text, next, word);
      else
        word += next;
    }
  }
  return words;
}

std::string join_words(const std::vector<std::string>& words) {
  std::ostringstream text;
  for (const std::string& word : words) {
    if (&word != words.data()) text << ' ';
    if (word.empty() || word.find_first_of(" \t\"'#") != std::string::npos)
      text << std::quoted(word);
    else
      text << word;
  }
  return text.str();
}

}  // namespace cortado::lab
