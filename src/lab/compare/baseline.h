// Compares times with those in a stored document of `compare`.
#pragma once

#include <map>

#include "lab/measure/measurement.h"

namespace cortado::lab {

class Baseline {
 public:
  // Throws Error unless the file has times for some of `settings`, and of the same `method`.
  Baseline(const std::string& path, const std::string& method, const std::vector<Setting>& settings);

  // The "baseline" field. A change counts if its whole interval lies beyond `tolerance` percent.
  Json compare(const Measurements& measurements, double tolerance) const;

 private:
  std::map<std::string, std::vector<double>> times_by_label_;
};

std::string baseline_text(const Json& changes);
bool has_regression(const Json& changes);

}  // namespace cortado::lab
