// The sentences and tables about a method, which the terminal and the page both show.
#pragma once

#include <string>
#include <vector>

#include "lab/document.h"

namespace cortado::lab {

// All its cells are text.
struct Summary {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
};

// "Foo.sum:12", or "Foo.sum @ 3" without a line. It leaves out the package.
std::string place_text(const Json& place);
std::string method_title(const Json& method);
std::string compiled_title(const Json& compiled);
std::string failure_text(const Json& failure);
// Where its source is, how it ran, and its share of the samples.
std::vector<std::string> describe_method(const Json& document, const Json& method);
std::string describe_source(const Json& method);

Summary summarize_matches(const Json& document);
// Its compilations, their traps, and the decisions of its compiled callers. Empty ones are left out.
std::vector<Summary> summarize_method(const Json& method);
Summary summarize_calls(const Json& compiled);

}  // namespace cortado::lab
