// Regroups what -XX:ExplainFile says by compilation into what a reader asks by method. docs/lab.md has the
// fields.
#pragma once

#include "lab/document.h"
#include "lab/explain/sources.h"

namespace cortado::lab {

// The methods that the pattern means, the most sampled first. One that it names in full hides those that
// it only abbreviates.
Json explain_methods(const Json& report, const SourceFinder& sources);

// Sets `shown` on the most sampled code of each method, or on all that belongs to `compilation` unless
// that is zero. Returns whether there was any.
bool choose_shown_code(Json& methods, int compilation);

}  // namespace cortado::lab
