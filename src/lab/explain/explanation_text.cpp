#include <algorithm>
#include <nlohmann/json.hpp>

#include "lab/explain/columns.h"
#include "lab/explain/listing.h"
#include "lab/explain/summary.h"
#include "lab/explain/views.h"
#include "lab/terminal.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

using Cells = std::vector<std::vector<std::string>>;

constexpr size_t kNarrowestForColumns = 140;

std::string count_text(uint64_t samples) { return samples == 0 ? "" : std::to_string(samples); }

// Rows of cells, each of which holds lines.
std::vector<size_t> widths_for(const std::vector<Cells>& rows, size_t width, size_t separator) {
  std::vector<size_t> widths(rows.front().size());
  for (const Cells& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      for (const std::string& line : row[i])
        widths[i] = std::max(widths[i], count_characters(printable(line)));
    }
  }
  fit_widths(widths, width - std::min(width, separator * (widths.size() - 1)));
  return widths;
}

std::string summary_text(const Summary& summary, size_t width) {
  if (summary.rows.empty()) return "";
  std::vector<Cells> rows;
  const auto add = [&](const std::vector<std::string>& cells) {
    Cells& row = rows.emplace_back();
    for (const std::string& cell : cells) row.push_back({cell});
  };
  add(summary.header);
  std::ranges::for_each(summary.rows, add);
  const std::vector<size_t> widths = widths_for(rows, width, 2);
  std::string text = "\n" + printable(summary.title) + "\n";
  for (const Cells& row : rows) text += side_by_side(row, widths, "  ");
  return text;
}

std::string machine_text(const MachineLine& line) {
  if (line.kind == MachineLine::Kind::kInlinedFrom) return "     " + line.text;
  return line.comment.empty() ? line.text : line.text + "  ; " + line.comment;
}

// The counts of samples stand before their instructions, in as many columns as the largest needs.
class CountColumn {
 public:
  void make_room_for(uint64_t samples) { width_ = std::max(width_, count_text(samples).size()); }
  std::string before(uint64_t samples, const std::string& text) const {
    return width_ == 0 ? text : fmt::format("{:>{}}  {}", count_text(samples), width_, text);
  }

 private:
  size_t width_ = 0;
};

std::string columns_text(const std::vector<ListingRow>& listing, size_t width) {
  CountColumn interpreted;
  CountColumn compiled;
  for (const ListingRow& row : listing) {
    interpreted.make_room_for(row.samples);
    for (const MachineLine& line : row.machine_code) compiled.make_room_for(line.samples);
  }
  std::vector<Cells> rows;
  for (const ListingRow& row : listing) {
    Cells& cells = rows.emplace_back(
        Cells{{row.source}, row.bytecode, {interpreted.before(row.samples, row.slot_code)}, {}});
    for (const MachineLine& line : row.machine_code)
      cells[3].push_back(compiled.before(line.samples, machine_text(line)));
  }
  Cells header = {{"Source"}, {"Bytecode"}, {"Samples, slot code"}, {"Samples, machine code"}};
  for (size_t i = 0; i < header.size(); ++i) {
    if (std::ranges::all_of(rows, [&](const Cells& row) { return row[i].empty() || row[i][0].empty(); }))
      header[i].clear();
  }
  rows.push_back(header);
  const std::vector<size_t> widths = widths_for(rows, width, 3);
  std::string text = side_by_side(header, widths, " | ");
  for (size_t i = 0; i < listing.size(); ++i) {
    if (!listing[i].heading.empty()) text += "\n" + listing[i].heading + "\n";
    text += side_by_side(rows[i], widths, " | ");
  }
  return text;
}

std::string interleaved_text(const std::vector<ListingRow>& listing, size_t width) {
  constexpr size_t kCountWidth = 7;
  constexpr size_t kIndentation = 4;
  std::string text = "Samples  Source, and indented in turn: bytecode, slot code, machine code\n";
  const auto add = [&](uint64_t samples, size_t level, const std::string& line) {
    if (line.empty()) return;
    const size_t margin = kCountWidth + 2 + level * kIndentation;
    const std::string count = fmt::format("{:>{}}", count_text(samples), kCountWidth);
    text += side_by_side({{count}, {line}}, {margin, std::max(width, 2 * margin) - margin}, "");
  };
  for (const ListingRow& row : listing) {
    if (!row.heading.empty()) text += "\n" + row.heading + "\n";
    add(0, 0, row.source);
    std::string bytecode;
    for (const std::string& each : row.bytecode) bytecode += (bytecode.empty() ? "" : "   ") + each;
    add(0, 1, bytecode);
    add(row.samples, 2, row.slot_code);
    for (const MachineLine& line : row.machine_code) add(line.samples, 3, machine_text(line));
  }
  return text;
}

std::string listing_text(const Json& method, const Json& compiled, size_t width) {
  const std::vector<ListingRow> listing = list_method(method, compiled);
  if (listing.empty()) return "";
  return "\n" +
         (width >= kNarrowestForColumns ? columns_text(listing, width) : interleaved_text(listing, width));
}

std::string method_text(const Json& document, const Json& method, size_t width) {
  std::string text = "== " + printable(method_title(method)) + "\n";
  for (const std::string& line : describe_method(document, method)) text += printable(line) + "\n";
  for (const Summary& summary : summarize_method(method)) text += summary_text(summary, width);
  bool has_shown_code = false;
  for (const Json& compiled : method.at("compiled")) {
    if (compiled.at("shown") == false) continue;
    has_shown_code = true;
    text += "\n-- " + printable(compiled_title(compiled)) + "\n";
    text += summary_text(summarize_calls(compiled), width) + listing_text(method, compiled, width);
  }
  return has_shown_code ? text : text + listing_text(method, nullptr, width);
}

}  // namespace

std::string explanation_text(const Json& document, size_t width, size_t most_methods) {
  const Json& methods = document.at("methods");
  std::string text;
  const auto add_part = [&](const std::string& part) { text += (text.empty() ? "" : "\n") + part; };
  if (methods.size() > 1) add_part(summary_text(summarize_matches(document), width).substr(1));
  for (size_t i = 0; i < std::min(methods.size(), most_methods); ++i)
    add_part(method_text(document, methods[i], width));
  if (methods.size() > most_methods)
    add_part(fmt::format("{} more methods match; --methods shows more.\n", methods.size() - most_methods));
  if (!document.at("failure").is_null())
    add_part(printable_lines(failure_text(document.at("failure"))) + "\n");
  return text;
}

}  // namespace cortado::lab
