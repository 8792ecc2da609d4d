#include "lab/sweep/flag_notes.h"

#include "lab/error.h"
#include "lab/java_options.h"
#include "support/text.h"

namespace cortado::lab {
namespace {

constexpr std::string_view kRows =
#include <flag_rows.inc>
    ;

FlagNote parse_note(std::string_view type, std::string_view name, std::string_view comment) {
  FlagNote note{std::string(name), "", {}};
  while (!comment.empty()) {
    const std::vector<std::string> words = split_words(take_until(comment, ';'));
    if (words == std::vector<std::string>{"optimisation"}) {
      note.off = type == "bool" ? "-" + note.name : note.name + "=0";
    } else if (words.size() > 1 && words[0] == "needs") {
      note.needs.assign(words.begin() + 1, words.end());
    } else {
      throw Error("flags.def: '{}' after {} is not a note", join_words(words), name);
    }
  }
  return note;
}

}  // namespace

std::vector<FlagNote> parse_flag_notes(std::string_view rows) {
  std::vector<FlagNote> notes;
  while (!rows.empty()) {
    std::string_view row = take_until(rows, '\n');
    const size_t comment = row.find("//", row.rfind("\")"));
    if (comment == std::string_view::npos) continue;
    const std::string_view text = row.substr(comment + 2);
    if (!take_prefix(row, "FLAG(")) continue;
    const std::string_view type = take_until(row, ',');
    take_prefix(row, " ");
    notes.push_back(parse_note(type, take_until(row, ','), text));
  }
  return notes;
}

const std::vector<FlagNote>& flag_notes() {
  static const std::vector<FlagNote> notes = parse_flag_notes(kRows);
  return notes;
}

}  // namespace cortado::lab
