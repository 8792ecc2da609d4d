#include "support/cgroup.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace cortado {
namespace {

// Empty if the file is absent.
std::string read_small_file(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  char buffer[4096];
  const ssize_t size = read(descriptor, buffer, sizeof(buffer));
  close(descriptor);
  return {buffer, static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

// Zero for the spellings of "no limit", which are "max" and "-1".
uint64_t leading_number(std::string_view text) {
  uint64_t number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

void limit_memory(CgroupLimits& limits, const std::string& file) {
  if (const uint64_t bytes = leading_number(read_small_file(file))) {
    limits.memory = std::min(limits.memory, bytes);
  }
}

void limit_processors(CgroupLimits& limits, uint64_t quota, uint64_t period) {
  if (quota == 0 || period == 0) return;
  limits.processors = std::min<uint64_t>(limits.processors, (quota + period - 1) / period);
}

void read_group(CgroupLimits& limits, std::string_view controller, const std::string& folder) {
  if (controller.empty()) {
    limit_memory(limits, folder + "/memory.max");
    const std::string line = read_small_file(folder + "/cpu.max");
    std::string_view period = line;
    const uint64_t quota = leading_number(take_until(period, ' '));
    limit_processors(limits, quota, leading_number(period));
  } else if (controller == "memory") {
    limit_memory(limits, folder + "/memory.limit_in_bytes");
  } else if (const uint64_t quota = leading_number(read_small_file(folder + "/cpu.cfs_quota_us"))) {
    limit_processors(limits, quota, leading_number(read_small_file(folder + "/cpu.cfs_period_us")));
  }
}

}  // namespace

CgroupLimits read_cgroup_limits(const std::string& membership_file, const std::string& mount) {
  CgroupLimits limits;
  const std::string membership = read_small_file(membership_file);
  for (std::string_view lines = membership; !lines.empty();) {
    // Each line is "id:controllers:path"; version 2 names no controller.
    std::string_view path = take_until(lines, '\n');
    take_until(path, ':');
    const std::string_view controller = take_until(path, ':');
    if (!controller.empty() && controller != "memory" && controller != "cpu" && controller != "cpu,cpuacct") {
      continue;
    }
    const std::string root = mount + "/" + std::string(controller);
    for (; path.size() > 1 && path.starts_with('/'); path = path.substr(0, path.rfind('/'))) {
      read_group(limits, controller, root + std::string(path));
    }
    read_group(limits, controller, root);
  }
  return limits;
}

}  // namespace cortado
