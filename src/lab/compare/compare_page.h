// The page of `cortado-lab compare`.
#pragma once

#include <string>

#include "lab/document.h"

namespace cortado::lab {

std::string compare_page(const Json& document);

}  // namespace cortado::lab
