// What the VM's -XX:ProfileFile holds.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

// For a run whose detail matters more than its speed.
inline constexpr const char* kFineSampling = "-XX:ProfileInterval=1000";

// How a frame ran. kNone is for what is no method, such as "[collector]" or "[new int[]]".
enum class Tier : uint8_t { kInterpreted, kCompiled, kInlined, kNative, kNone };
inline constexpr std::array<std::string_view, 4> kTierNames = {"interpreted", "compiled", "inlined",
                                                               "native"};

struct ProfileFrame {
  Tier tier = Tier::kNone;
  std::string name;  // java.lang.String.charAt
  std::string descriptor{};
  std::string file{};
  int line = 0;  // Zero if unknown.
};

struct ProfileStack {
  // The outermost first. Work of the VM, or an allocated class, is a last frame of its own.
  std::vector<uint32_t> frames;
  // "interpreter", "compiled code", "compiler", "collector", "natives" or "runtime"; or the allocated class.
  std::string category;
  uint64_t samples = 0;
  double weight = 0;
};

struct Profile {
  bool is_of_allocations = false;  // Then weights and the interval are bytes, and otherwise seconds.
  double interval = 0;
  double cpu_seconds = 0;  // Of the whole process.
  uint64_t samples = 0;
  uint64_t unwalkable_samples = 0;
  uint64_t truncated_samples = 0;
  double weight = 0;
  std::vector<ProfileFrame> frames;
  std::vector<ProfileStack> stacks;
};

// Throws Error.
Profile read_profile(const std::string& path);

}  // namespace cortado::lab
