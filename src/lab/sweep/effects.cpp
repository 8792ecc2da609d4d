#include "lab/sweep/effects.h"

#include <algorithm>
#include <map>

#include "lab/error.h"
#include "lab/sweep/flag_notes.h"
#include "lab/sweep/vm_state.h"

namespace cortado::lab {
namespace {

// For each choice of the axis, what the VM makes of all the points that have it.
std::vector<std::string> fingerprints_along(const Grid& grid, size_t axis) {
  std::vector<std::string> fingerprints(grid[axis].choices.size());
  for (const Point& point : points_of(grid))
    fingerprints[point[axis]] += VmState(options_at(grid, point)).fingerprint;
  return fingerprints;
}

// These two take an axis with two choices.
bool has_effect(const Grid& grid, size_t axis) {
  const std::vector<std::string> fingerprints = fingerprints_along(grid, axis);
  return fingerprints[0] != fingerprints[1];
}

std::string why_no_effect(const Grid& grid, size_t axis) {
  const Axis& pair = grid[axis];
  const VmState state(options_at(grid, Point(grid.size())));
  for (const Choice& choice : pair.choices) {
    for (const FlagDescription& flag : describe_flags(VmState(choice.options).flags)) {
      const std::optional<std::string> need = state.unmet_need(flag.name);
      if (!flag.given || !need) continue;
      return *need == "-XX:+UseCompiler" ? "the compiler is off" : "it matters only with " + *need;
    }
  }
  if (!has_effect({pair}, 0)) return "both come to the same in this VM";
  for (size_t other = grid.size(); other-- > 0;) {
    if (other == axis || has_effect({grid[std::min(axis, other)], grid[std::max(axis, other)]}, axis > other))
      continue;
    const std::string spelling = grid[other].choices[0].spelling();
    return other > axis ? "the later " + spelling + " overrides it" : spelling + " cancels it";
  }
  return "the other options cancel it";
}

void check_choices_differ(Grid grid, size_t axis) {
  const std::vector<Choice> choices = grid[axis].choices;
  const std::vector<std::string> fingerprints = fingerprints_along(grid, axis);
  std::map<std::string_view, size_t> first_with;
  for (size_t i = 0; i < choices.size(); ++i) {
    const size_t first = first_with.emplace(fingerprints[i], i).first->second;
    if (first == i) continue;
    grid[axis].choices = {choices[first], choices[i]};
    throw Error("changing {} to {} has no effect here: {}", choices[first].spelling(), choices[i].spelling(),
                why_no_effect(grid, axis));
  }
}

void check_accepted(const Axis& axis) {
  for (const Choice& choice : axis.choices) {
    for (const std::string& option : choice.options) {
      if (const std::optional<std::string> objection = objection_to(option))
        throw Error("cannot sweep {}: {}", axis.name, *objection);
    }
  }
}

// A point that the VM refuses, as for -Xms above -Xmx, is one of the results, unless all are such.
void check_some_point_starts(const Grid& grid, const std::vector<Point>& points) {
  const auto refusal_at = [&](const Point& point) { return VmState(options_at(grid, point)).refusal; };
  if (std::ranges::all_of(points, [&](const Point& point) { return refusal_at(point).has_value(); }))
    throw Error("the VM starts at no point of the grid: {}", *refusal_at(points[0]));
}

}  // namespace

void check_effects(const Grid& grid) {
  const std::vector<Point> points = points_of(grid);
  for (const Axis& axis : grid) {
    if (axis.is_swept()) check_accepted(axis);
  }
  check_some_point_starts(grid, points);
  for (size_t axis = 0; axis < grid.size(); ++axis) {
    if (grid[axis].is_swept()) check_choices_differ(grid, axis);
  }
}

Ablation ablation_of(const Grid& grid) {
  const Choice nothing{"nothing off", {}};
  Ablation ablation{{"ablation", {nothing}}, {}};
  const std::vector<Point> points = points_of(grid);
  Grid trial = grid;
  trial.emplace_back();
  for (const FlagNote& note : flag_notes()) {
    if (note.off.empty()) continue;
    const Choice off{note.name, {"-XX:" + note.off}};
    trial.back().choices = {nothing, off};
    const auto matters_at = [&](const Point& point) {
      std::vector<std::string> options = options_at(grid, point);
      const VmState before(options);
      options.push_back(off.options[0]);
      return VmState(options).fingerprint != before.fingerprint;
    };
    if (std::ranges::any_of(points, matters_at)) {
      ablation.axis.choices.push_back(off);
    } else {
      ablation.left_out.push_back({off.spelling(), why_no_effect(trial, grid.size())});
    }
  }
  return ablation;
}

}  // namespace cortado::lab
