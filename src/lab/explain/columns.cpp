#include "lab/explain/columns.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>

#include "lab/terminal.h"

namespace cortado::lab {
namespace {

// The bytes that the first `count` characters take.
size_t bytes_of(std::string_view text, size_t count) {
  for (size_t end = 0; end < text.size(); ++end) {
    if ((text[end] & 0xc0) != 0x80 && count-- == 0) return end;
  }
  return text.size();
}

}  // namespace

TerminalSize terminal_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return {110, 24};
  return {size.ws_col, size.ws_row};
}

std::vector<std::string> wrap(std::string_view text, size_t width) {
  const size_t own_indentation = std::min(text.find_first_not_of(' '), text.size());
  const std::string indentation(width > 8 ? std::min(own_indentation + 4, width / 2) : 0, ' ');
  std::vector<std::string> lines;
  for (std::string_view lead; lines.empty() || !text.empty(); lead = indentation) {
    size_t end = bytes_of(text, std::max<size_t>(width - lead.size(), 1));
    if (const size_t space = text.rfind(' ', end);
        end < text.size() && space != std::string_view::npos && space > end / 3)
      end = space;
    lines.push_back(std::string(lead).append(text.substr(0, end)));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  }
  return lines;
}

std::string side_by_side(const std::vector<std::vector<std::string>>& columns,
                         const std::vector<size_t>& widths, std::string_view separator) {
  std::vector<std::vector<std::string>> wrapped(columns.size());
  size_t height = 0;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (widths[i] == 0) continue;
    for (const std::string& line : columns[i])
      std::ranges::move(wrap(printable(line), widths[i]), std::back_inserter(wrapped[i]));
    height = std::max(height, wrapped[i].size());
  }
  std::string text;
  for (size_t row = 0; row < height; ++row) {
    std::string line;
    for (size_t i = 0; i < columns.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string cell = row < wrapped[i].size() ? wrapped[i][row] : "";
      line.append(line.empty() ? "" : separator).append(cell).append(widths[i] - count_characters(cell), ' ');
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

void fit_widths(std::vector<size_t>& widths, size_t room) {
  constexpr size_t kNarrowest = 12;
  for (size_t sum = std::reduce(widths.begin(), widths.end());
       sum > room && std::ranges::max(widths) > kNarrowest; --sum)
    --*std::ranges::max_element(widths);
}

}  // namespace cortado::lab
