#include "lab/profile/hot_spots.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

namespace cortado::lab {
namespace {

// Without the allocated class.
std::vector<uint32_t> innermost_first(const Profile& profile, const ProfileStack& stack) {
  const bool ends_in_class = profile.is_of_allocations && stack.frames.size() > 1;
  return {stack.frames.rbegin() + (ends_in_class ? 1 : 0), stack.frames.rend()};
}

template <typename Key, typename Spot, typename Weight>
std::vector<Spot> heaviest_first(const std::map<Key, Spot>& spots, Weight weight) {
  std::vector<Spot> sorted;
  for (const auto& entry : spots) sorted.push_back(entry.second);
  std::ranges::sort(sorted, std::greater(), weight);
  return sorted;
}

}  // namespace

std::vector<HotCategory> hot_categories(const Profile& profile) {
  std::map<std::string, HotCategory> categories;
  for (const ProfileStack& stack : profile.stacks)
    categories.try_emplace(stack.category, HotCategory{stack.category}).first->second.weight += stack.weight;
  return heaviest_first(categories, &HotCategory::weight);
}

std::vector<HotMethod> hot_methods(const Profile& profile) {
  std::map<std::pair<std::string, std::string>, HotMethod> methods;
  std::vector<HotMethod*> method_of_frame;
  for (const ProfileFrame& frame : profile.frames) {
    const HotMethod fresh{frame.name, frame.descriptor};
    method_of_frame.push_back(&methods.try_emplace({frame.name, frame.descriptor}, fresh).first->second);
  }
  for (const ProfileStack& stack : profile.stacks) {
    std::set<const HotMethod*> seen;
    for (const uint32_t frame : innermost_first(profile, stack)) {
      HotMethod& method = *method_of_frame[frame];
      if (!seen.insert(&method).second) continue;
      const double self = seen.size() == 1 ? stack.weight : 0;
      method.self += self;
      method.total += stack.weight;
      const Tier tier = profile.frames[frame].tier;
      if (tier == Tier::kNone) continue;
      method.self_by_tier[static_cast<size_t>(tier)] += self;
      method.total_by_tier[static_cast<size_t>(tier)] += stack.weight;
    }
  }
  std::erase_if(methods, [](const auto& entry) { return entry.second.total == 0; });
  return heaviest_first(methods,
                        [](const HotMethod& method) { return std::pair(method.self, method.total); });
}

std::vector<HotLine> hot_lines(const Profile& profile) {
  std::map<std::tuple<std::string, int, std::string>, HotLine> lines;
  for (const ProfileStack& stack : profile.stacks) {
    // A native method has no lines, so it counts at its call.
    const auto calls = innermost_first(profile, stack);
    const auto site = std::ranges::find_if(
        calls, [&](uint32_t frame) { return profile.frames[frame].tier != Tier::kNative; });
    if (site == calls.end() || profile.frames[*site].tier == Tier::kNone) continue;
    const ProfileFrame& frame = profile.frames[*site];
    const HotLine fresh{frame.name, frame.file, frame.line, profile.is_of_allocations ? stack.category : ""};
    lines.try_emplace({frame.name, frame.line, fresh.allocated_class}, fresh).first->second.self +=
        stack.weight;
  }
  return heaviest_first(lines, &HotLine::self);
}

}  // namespace cortado::lab
