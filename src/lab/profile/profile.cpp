#include "lab/profile/profile.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lab/document.h"
#include "lab/error.h"

namespace cortado::lab {
namespace {

constexpr double kSecondsPerNano = 1e-9;

// The fields of a node.
constexpr size_t kParent = 0;
constexpr size_t kFrame = 1;
constexpr size_t kSamples = 2;
constexpr size_t kWeight = 3;

ProfileFrame to_frame(const Json& frame) {
  const std::string kind = frame.at("kind");
  const std::string holder = frame.at("class");
  const std::string name = frame.at("name");
  const auto tier = static_cast<Tier>(std::ranges::find(kTierNames, kind) - kTierNames.begin());
  if (tier != Tier::kNone)
    return {tier, holder + '.' + name, frame.at("descriptor"), frame.at("file"), frame.at("line")};
  if (kind == "class") return {tier, fmt::format("[new {}]", holder)};
  return {tier, fmt::format("[{}]", kind == "activity" ? name : kind)};
}

std::vector<uint32_t> path_to(const Json& nodes, size_t id) {
  std::vector<uint32_t> frames;
  do {
    frames.push_back(nodes.at(id).at(kFrame));
    const size_t parent = nodes[id].at(kParent);
    if (parent != 0 && parent >= id) throw std::out_of_range("a node comes before its parent");
    id = parent;
  } while (id != 0);
  std::ranges::reverse(frames);
  return frames;
}

Profile to_profile(const Json& file) {
  Profile profile;
  profile.is_of_allocations = file.at("unit") == "bytes";
  const double unit = profile.is_of_allocations ? 1 : kSecondsPerNano;
  profile.interval = file.at("interval").get<double>() * unit;
  profile.cpu_seconds = file.at("process_cpu_nanos").get<double>() * kSecondsPerNano;
  const Json& frames = file.at("frames");
  for (const Json& frame : frames) profile.frames.push_back(to_frame(frame));

  const Json& nodes = file.at("nodes");
  for (size_t id = 0; id < nodes.size(); ++id) {
    if (nodes.at(id).at(kSamples) == 0) continue;
    ProfileStack stack{path_to(nodes, id), "", nodes[id][kSamples],
                       nodes[id].at(kWeight).get<double>() * unit};
    if (std::ranges::max(stack.frames) >= frames.size()) throw std::out_of_range("a node has no frame");
    const Json& leaf = frames[stack.frames.back()];
    stack.category = leaf[leaf["kind"] == "class" ? "class" : leaf["kind"] == "activity" ? "name" : "kind"];
    // For these, the innermost method says as much.
    const bool is_in_method =
        stack.category == "interpreter" || stack.category == "compiled code" || stack.category == "natives";
    if (leaf["kind"] == "activity" && is_in_method && stack.frames.size() > 1) stack.frames.pop_back();

    const Json& outermost = frames[stack.frames.front()]["kind"];
    if (outermost == "unwalkable") profile.unwalkable_samples += stack.samples;
    if (outermost == "truncated") profile.truncated_samples += stack.samples;
    profile.samples += stack.samples;
    profile.weight += stack.weight;
    profile.stacks.push_back(std::move(stack));
  }
  return profile;
}

}  // namespace

Profile read_profile(const std::string& path) {
  const Json file = read_json(path);
  try {
    return to_profile(file);
  } catch (const std::exception& error) {
    throw Error("{} is not a profile: {}", path, error.what());
  }
}

}  // namespace cortado::lab
