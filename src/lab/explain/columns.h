// Text in columns that wrap to fit a terminal. A character takes one column.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

struct TerminalSize {
  size_t columns;
  size_t rows;
};

// Of standard output, or a common size if that is no terminal.
TerminalSize terminal_size();

// Breaks at a space where it can, and indents the lines after the first. The text is printable.
std::vector<std::string> wrap(std::string_view text, size_t width);

// Each column holds lines, which are wrapped to its width. A column of width zero is left out.
std::string side_by_side(const std::vector<std::vector<std::string>>& columns,
                         const std::vector<size_t>& widths, std::string_view separator);

// Narrows the widest until their sum is `room`, or they are too narrow to read.
void fit_widths(std::vector<size_t>& widths, size_t room);

}  // namespace cortado::lab
