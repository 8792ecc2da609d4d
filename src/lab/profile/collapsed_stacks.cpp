#include "lab/profile/collapsed_stacks.h"

#include <algorithm>
#include <cmath>

#include "lab/terminal.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

// By tier.
constexpr std::array<std::string_view, 5> kSuffixes = {"_[0]", "_[j]", "_[i]", "", ""};

CollapsedFrame parse_frame(std::string_view text) {
  if (text.starts_with('[')) return {text, Tier::kNone};
  const auto* suffix =
      std::ranges::find_if(kSuffixes, [&](std::string_view each) { return text.ends_with(each); });
  return {text.substr(0, text.size() - suffix->size()), static_cast<Tier>(suffix - kSuffixes.begin())};
}

}  // namespace

CollapsedStacks collapse(const Profile& profile) {
  std::vector<std::string> names;
  for (const ProfileFrame& frame : profile.frames)
    names.push_back(fmt::format("{}{}", printable(frame.name), kSuffixes[static_cast<size_t>(frame.tier)]));
  CollapsedStacks stacks;
  for (const ProfileStack& stack : profile.stacks) {
    std::string line;
    for (const uint32_t frame : stack.frames) line.append(line.empty() ? "" : ";").append(names[frame]);
    stacks[line] += std::llround(stack.weight * (profile.is_of_allocations ? 1 : kMicrosPerSecond));
  }
  return stacks;
}

std::string to_lines(const CollapsedStacks& stacks) {
  std::string text;
  for (const auto& [stack, weight] : stacks) text += fmt::format("{} {}\n", stack, weight);
  return text;
}

std::vector<CollapsedFrame> frames_of(std::string_view stack) {
  std::vector<CollapsedFrame> frames;
  for (size_t start = 0; start < stack.size();) {
    const size_t end = std::min(stack.find(';', start), stack.size());
    frames.push_back(parse_frame(stack.substr(start, end - start)));
    start = end + 1;
  }
  return frames;
}

}  // namespace cortado::lab
