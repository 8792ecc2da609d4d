// Each hot method's time in each tier, from one profile for each tier.
#pragma once

#include <vector>

#include "lab/document.h"
#include "lab/profile/profile.h"
#include "lab/terminal.h"

namespace cortado::lab {

// The "per_method" field, with the methods that take 1% of any profile.
Json per_method_json(const std::vector<Profile>& profile_by_tier);

// Needs at least one method.
Table per_method_table(const Json& document);
// Why the table is missing or has dashes; empty if neither.
std::string per_method_note(const Json& document);
std::string per_method_text(const Json& document);

}  // namespace cortado::lab
