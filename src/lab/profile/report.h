// The document of `profile`, and its table and page.
#pragma once

#include <string>

#include "lab/document.h"
#include "lab/profile/profile.h"

namespace cortado::lab {

// What the document has as "profile".
Json describe_profile(const Profile& profile);

// Each list is cut at `most_rows`.
std::string profile_text(const Json& document, size_t most_rows);
std::string profile_page(const Json& document, size_t most_rows);

}  // namespace cortado::lab
