// Finds out, before anything is timed, whether the choices of an axis differ to the VM.
#pragma once

#include <string>
#include <vector>

#include "lab/sweep/grid.h"

namespace cortado::lab {

// Throws Error if the VM refuses or ignores a swept option, or if two choices of an axis come to the
// same at every point.
void check_effects(const Grid& grid);

struct Ablation {
  struct LeftOut {
    std::string option;
    std::string reason;
  };

  Axis axis;  // Every optimisation on, and then each off in turn.
  std::vector<LeftOut> left_out;
};

// Leaves out the switches that would change nothing at any point of the grid.
Ablation ablation_of(const Grid& grid);

}  // namespace cortado::lab
