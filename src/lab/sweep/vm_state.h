// What a list of options comes to, by the VM's own parser and without starting a VM.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/flags.h"

namespace cortado::lab {

struct VmState {
  // Reads JAVA_TOOL_OPTIONS and _JAVA_OPTIONS too, as the VM will.
  explicit VmState(const std::vector<std::string>& options);

  // A setting that the flag needs in order to matter, and that does not hold.
  std::optional<std::string> unmet_need(std::string_view flag) const;

  Flags flags;
  std::optional<std::string> refusal;  // Why the VM would not start.
  std::string fingerprint;             // Equal for lists that make the VM behave alike.
};

// Why the VM would refuse or ignore this option, whatever the others are.
std::optional<std::string> objection_to(const std::string& option);

}  // namespace cortado::lab
