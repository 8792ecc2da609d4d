// Rows of comma-separated values, as RFC 4180 gives them.
#pragma once

#include <string>
#include <vector>

namespace cortado::lab {

// A cell that a spreadsheet would read as a formula gets an apostrophe before it. So would a negative
// number, of which a sweep has none.
std::string csv_row(const std::vector<std::string>& cells);

}  // namespace cortado::lab
