// A sweep's document as text, CSV, a plot and a page.
#pragma once

#include <string>

#include "lab/document.h"

namespace cortado::lab {

std::string sweep_text(const Json& document);
std::string sweep_csv(const Json& document);
std::string sweep_plot(const Json& document);
std::string sweep_page(const Json& document);

}  // namespace cortado::lab
