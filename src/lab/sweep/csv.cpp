#include "lab/sweep/csv.h"

#include <iomanip>
#include <sstream>

namespace cortado::lab {
namespace {

// Spreadsheets may drop the white space before a cell's first character.
bool looks_like_formula(const std::string& cell) {
  const size_t start = cell.find_first_not_of(" \t\r\n");
  return start != std::string::npos && cell.find_first_of("=+-@") == start;
}

}  // namespace

std::string csv_row(const std::vector<std::string>& cells) {
  std::ostringstream row;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) row << ',';
    const std::string text = looks_like_formula(cell) ? "'" + cell : cell;
    // In some locales a semicolon or a tab ends a cell too.
    if (text.find_first_of(",\"\r\n;\t") == std::string::npos) {
      row << text;
    } else {
      row << std::quoted(text, '"', '"');
    }
  }
  return row.str() + "\r\n";
}

}  // namespace cortado::lab
