// The memory and processor limits that a container puts on this process.
#pragma once

#include <cstdint>
#include <string>

namespace cortado {

struct CgroupLimits {
  uint64_t memory = UINT64_MAX;
  uint32_t processors = UINT32_MAX;
};

// The tightest limits on the groups named in `membership_file` (/proc/self/cgroup) and on their
// ancestors, under version 1 or 2 hierarchies mounted at `mount` (/sys/fs/cgroup).
CgroupLimits read_cgroup_limits(const std::string& membership_file, const std::string& mount);

}  // namespace cortado
