#include "lab/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "support/format.h"

namespace cortado::lab {
namespace {

std::string escape_controls(std::string_view text, std::string_view kept) {
  std::string escaped;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    // U+0080 to U+009F are controls too.
    if (byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80)
      escaped += fmt::format("\\x{:02x}", text[++i] & 0xff);
    else if ((byte < 0x20 || byte == 0x7f) && kept.find(text[i]) == std::string_view::npos)
      escaped += fmt::format("\\x{:02x}", byte);
    else
      escaped += text[i];
  }
  return escaped;
}

}  // namespace

size_t count_characters(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

void show_progress(std::string_view text) {
  // Wrapping is off meanwhile, since only the last row of a wrapped line could be erased.
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\x1b[K\x1b[?7l{}\x1b[?7h", printable(text));
}

void clear_progress() { show_progress(""); }

std::string printable(std::string_view text) { return escape_controls(text, ""); }

std::string printable_lines(std::string_view text) { return escape_controls(text, "\n\t"); }

std::string format_number(double number) {
  const double size = std::abs(number);
  return fmt::format("{:.{}f}", number, size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2);
}

std::string format_seconds(double seconds) {
  for (const char* unit : {" s", " ms", " us"}) {
    if (seconds >= 0.9995 || seconds == 0) return format_number(seconds) + unit;
    seconds *= 1000;
  }
  return format_number(seconds) + " ns";
}

std::string format_bytes(double bytes) {
  if (bytes < 1024) return fmt::format("{:.0f} B", bytes);
  for (const char* unit : {" KiB", " MiB"}) {
    bytes /= 1024;
    if (bytes < 1024) return format_number(bytes) + unit;
  }
  return format_number(bytes / 1024) + " GiB";
}

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {
  std::vector<std::string> headings;
  for (const Column& column : columns_) headings.push_back(column.heading);
  add_row(std::move(headings));
}

void Table::add_row(std::vector<std::string> cells) {
  cells.resize(columns_.size());
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

std::string Table::text() const {
  std::vector<size_t> widths(columns_.size());
  for (const auto& row : rows_) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], count_characters(row[i]));
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - count_characters(row[i]), ' ');
      line += (columns_[i].align == Align::kLeft ? row[i] + padding : padding + row[i]) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace cortado::lab
