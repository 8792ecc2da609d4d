// Each hot method's time in each tier, from one profile for each tier.
#pragma once

#include <vector>

#include "lab/document.h"
#include "lab/profile/profile.h"

namespace cortado::lab {

// The "per_method" field, with the methods that take 1% of any profile.
Json per_method_json(const std::vector<Profile>& profile_by_tier);

std::string per_method_text(const Json& document);

}  // namespace cortado::lab
