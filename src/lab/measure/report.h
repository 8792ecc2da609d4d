// Measurements in a document, and as text. docs/lab.md lists the fields.
#pragma once

#include "lab/document.h"
#include "lab/measure/measurement.h"

namespace cortado::lab {

// {"value", "low", "high"}, whose ends are null without an interval; null without an estimate.
Json estimate_json(const std::optional<Estimate>& estimate);

// Sets "settings", "stop", "seconds" and "compared_output".
void add_measurements(Json& document, const Measurements& measurements);

// Such as "4.80 to 5.12", or "too few runs".
std::string interval_text(const Json& estimate);

// Whether the outputs agreed, and why the runs stopped.
std::string conclusion_text(const Json& document);

// A table of the settings, then each failure and why the runs stopped.
std::string measurements_text(const Json& document);

bool has_failure(const Json& document);

}  // namespace cortado::lab
