// HotSpot's common tuning flags that mean nothing here. Scripts and build tools pass them, so they
// are accepted, and the user is told what applies instead.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace cortado {

// `setting` is what follows "-XX:". Gives nothing for an unknown flag, and empty text for a setting
// that asks for what holds anyway.
std::optional<std::string_view> what_replaces_hotspot_flag(std::string_view setting);

std::vector<std::string_view> hotspot_flag_names();

}  // namespace cortado
