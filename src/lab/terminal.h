// Text for people: progress, tables and quantities. No name can send the terminal a command.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

// Replaces the line of progress on standard error, if that is a terminal.
void show_progress(std::string_view text);
void clear_progress();

size_t count_characters(std::string_view utf8);

// Writes control characters as \x1b. The second form keeps tabs and the ends of lines.
std::string printable(std::string_view text);
std::string printable_lines(std::string_view text);

// Three significant digits, as in "12.3 ms" and "45.0 MiB".
std::string format_number(double number);
std::string format_seconds(double seconds);
std::string format_bytes(double bytes);

class Table {
 public:
  enum class Align { kLeft, kRight };
  struct Column {
    std::string heading;
    Align align = Align::kRight;
  };

  explicit Table(std::vector<Column> columns);

  // Missing cells are empty.
  void add_row(std::vector<std::string> cells);
  std::string text() const;
  // The headings come first.
  const std::vector<std::vector<std::string>>& rows() const { return rows_; }

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace cortado::lab
