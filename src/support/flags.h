// The -XX: flags, declared in flags.def.
//
// Threads: flags are written during boot, before a second thread exists, and only read afterwards.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/bits.h"

namespace cortado {

using ByteSize = uint64_t;
using FlagString = std::string_view;  // NUL-terminated, and never freed.

enum class Flag : uint16_t {
#define FLAG(type, name, initial, range, help) name,
#include "support/flags.def"
#undef FLAG
  kCount
};

struct Flags {
#define FLAG(type, name, initial, range, help) type name = initial;
#include "support/flags.def"
#undef FLAG

  bool given[static_cast<size_t>(Flag::kCount)] = {};
};

inline constinit Flags global_flags;

inline const Flags& flags() { return global_flags; }
inline Flags& mutable_flags() { return global_flags; }

// Whether the user gave the flag, as in `is_flag_set(Flag::MaxHeapSize)`.
inline bool is_flag_set(Flag flag) { return flags().given[static_cast<size_t>(flag)]; }

// Suggests the nearest of the flags and `other_names`.
std::string unknown_flag_message(std::string_view name, std::span<const std::string_view> other_names = {});

// Applies what follows "-XX:", which is "+Name", "-Name" or "Name=value".
// Returns a message if the setting is wrong, and then changes nothing.
[[nodiscard]] std::optional<std::string> apply_flag(Flags& flags, std::string_view setting);

// The name within a setting.
std::string_view flag_name_in(std::string_view setting);
std::optional<Flag> find_flag(std::string_view name);

// A decimal or 0x number with an optional k, m, g or t.
std::optional<uint64_t> parse_size(std::string_view text);

struct FlagDescription {
  std::string_view name;
  std::string_view type;
  std::string value;
  std::string_view help;
  bool given;
};
std::vector<FlagDescription> describe_flags(const Flags& flags);

// Two lines a flag: its spelling with the default, and what it does.
std::string flags_help();

}  // namespace cortado
