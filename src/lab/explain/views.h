// What `explain` shows of its document.
#pragma once

#include <string>

#include "lab/document.h"

namespace cortado::lab {

// Both list the code of the first `most_methods`. The text has columns if `width` allows them.
std::string explanation_text(const Json& document, size_t width, size_t most_methods);
std::string explanation_page(const Json& document, size_t most_methods);

// With --trace.
std::string trace_text(const Json& document);
std::string trace_page(const Json& document);

}  // namespace cortado::lab
