// The parts that the pages of compare and sweep share, drawn from a document's "settings".
#pragma once

#include "lab/document.h"
#include "lab/html/drawing.h"
#include "lab/html/page.h"
#include "lab/measure/statistics.h"

namespace cortado::lab::html {

struct TimeUnit {
  std::string name;
  double seconds;
};

// The largest unit in which this time is at least 1.
TimeUnit unit_for(double seconds);

Estimate estimate_in(const Json& estimate);
std::string program_text(const Json& document);

// "ok", "not run", or the kind of the setting's failure.
std::string status_of(const Json& setting);

// Speed-ups, or times if the first setting has none.
Drawing setting_bars(const Json& document);

// The table, why the runs ended, and each failure.
void add_settings(Page& page, const Json& document);

}  // namespace cortado::lab::html
