// A profile added up by category, by method and by line. Each list starts with the heaviest.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "lab/profile/profile.h"

namespace cortado::lab {

struct HotCategory {
  std::string name;
  double weight = 0;
};

// A frame's self weight is that of the stacks that end in it; the site of an allocation counts as the end.
struct HotMethod {
  std::string name;
  std::string descriptor;
  double self = 0;
  double total = 0;  // With what it calls. A recursive stack counts once.
  std::array<double, kTierNames.size()> self_by_tier{};
  std::array<double, kTierNames.size()> total_by_tier{};  // By the tier of its innermost frame.
};

struct HotLine {
  std::string method;
  std::string file;
  int line = 0;
  std::string allocated_class;  // Empty in a profile of time.
  double self = 0;
};

std::vector<HotCategory> hot_categories(const Profile& profile);
// Includes the frames that are no methods, such as "[collector]", but for allocated classes.
std::vector<HotMethod> hot_methods(const Profile& profile);
std::vector<HotLine> hot_lines(const Profile& profile);

}  // namespace cortado::lab
