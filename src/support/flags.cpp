#include "support/flags.h"

#include <charconv>
#include <cstddef>
#include <limits>
#include <set>

#include "support/format.h"
#include "support/nearest_name.h"

namespace cortado {
namespace {

struct Range {
  uint64_t low;
  uint64_t high;
};

constexpr Range any_value{0, UINT64_MAX};
[[maybe_unused]] constexpr Range at_least(uint64_t low) { return {low, UINT64_MAX}; }
constexpr Range at_most(uint64_t high) { return {0, high}; }
constexpr Range between(uint64_t low, uint64_t high) { return {low, high}; }

// Spelled so that the type column of flags.def can be pasted after `k_`.
enum class Type : uint8_t { k_bool, k_uint32_t, k_uint64_t, k_double, k_ByteSize, k_FlagString };

struct Row {
  std::string_view name;
  Type type;
  size_t offset;
  Range range;
  std::string_view help;
};

constexpr Row kRows[] = {
#define FLAG(type, name, initial, range, help) {#name, Type::k_##type, offsetof(Flags, name), range, help},
#include "support/flags.def"
#undef FLAG
};

template <typename T>
T& field(Flags& flags, const Row& row) {
  return *reinterpret_cast<T*>(reinterpret_cast<char*>(&flags) + row.offset);
}

template <typename T>
T field(const Flags& flags, const Row& row) {
  return *reinterpret_cast<const T*>(reinterpret_cast<const char*>(&flags) + row.offset);
}

std::string size_text(uint64_t bytes) {
  if (bytes == UINT64_MAX) return "unlimited";
  if (bytes != 0 && bytes % GiB == 0) return fmt::format("{}G", bytes / GiB);
  if (bytes != 0 && bytes % MiB == 0) return fmt::format("{}M", bytes / MiB);
  return std::to_string(bytes);
}

std::string value_text(const Flags& flags, const Row& row) {
  if (row.type == Type::k_bool) return field<bool>(flags, row) ? "true" : "false";
  if (row.type == Type::k_FlagString) return std::string(field<FlagString>(flags, row));
  if (row.type == Type::k_double) return fmt::format("{}", field<double>(flags, row));
  if (row.type == Type::k_uint32_t) return std::to_string(field<uint32_t>(flags, row));
  return std::to_string(field<uint64_t>(flags, row));
}

std::string_view type_text(Type type) {
  if (type == Type::k_bool) return "bool";
  if (type == Type::k_FlagString) return "string";
  return type == Type::k_ByteSize ? "size" : "number";
}

template <typename T>
std::optional<std::string> set_number(Flags& flags, const Row& row, std::string_view text) {
  const std::optional<uint64_t> number = parse_size(text);
  if (!number) return fmt::format("{} needs a {}, not '{}'", row.name, type_text(row.type), text);
  const uint64_t high = std::min<uint64_t>(row.range.high, std::numeric_limits<T>::max());
  if (*number < row.range.low || *number > high) {
    const auto show = [&](uint64_t limit) {
      return row.type == Type::k_ByteSize ? size_text(limit) : std::to_string(limit);
    };
    return fmt::format("{}={} is outside the allowed range {} to {}", row.name, text, show(row.range.low),
                       show(high));
  }
  field<T>(flags, row) = static_cast<T>(*number);
  return std::nullopt;
}

std::optional<std::string> set_fraction(Flags& flags, const Row& row, std::string_view text) {
  double number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  const bool is_in_range =
      number >= static_cast<double>(row.range.low) && number <= static_cast<double>(row.range.high);
  if (error != std::errc() || rest != text.end() || !is_in_range) {
    return fmt::format("{} needs a number from {} to {}, not '{}'", row.name, row.range.low, row.range.high,
                       text);
  }
  field<double>(flags, row) = number;
  return std::nullopt;
}

std::optional<std::string> set_value(Flags& flags, const Row& row, std::string_view setting) {
  const bool has_sign = setting.starts_with('+') || setting.starts_with('-');
  const size_t equals = setting.find('=');
  const bool has_value = equals != std::string_view::npos;
  if (row.type == Type::k_bool) {
    if (!has_sign || has_value) {
      return fmt::format("{0} is a switch: write -XX:+{0} or -XX:-{0}", row.name);
    }
    field<bool>(flags, row) = setting.front() == '+';
    return std::nullopt;
  }
  if (has_sign || !has_value) {
    return fmt::format("{0} needs a value: write -XX:{0}=<{1}>", row.name, type_text(row.type));
  }
  const std::string_view text = setting.substr(equals + 1);
  if (row.type == Type::k_FlagString) {
    // Not a Symbol: those must all come after the start-up image.
    static auto& texts = *new std::set<std::string>;
    field<FlagString>(flags, row) = *texts.emplace(text).first;
    return std::nullopt;
  }
  if (row.type == Type::k_double) return set_fraction(flags, row, text);
  return row.type == Type::k_uint32_t ? set_number<uint32_t>(flags, row, text)
                                      : set_number<uint64_t>(flags, row, text);
}

}  // namespace

std::string unknown_flag_message(std::string_view name, std::span<const std::string_view> other_names) {
  NearestName nearest(name);
  for (const Row& row : kRows) nearest.consider(row.name);
  for (const std::string_view other : other_names) nearest.consider(other);
  return fmt::format("Unrecognized VM option '{}'{}", name, nearest.suggestion());
}

std::optional<uint64_t> parse_size(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);
  uint64_t number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number, is_hex ? 16 : 10);
  if (error != std::errc()) return std::nullopt;
  if (rest == text.end()) return number;
  const size_t suffix = std::string_view("kKmMgGtT").find(*rest);
  if (suffix == std::string_view::npos || rest + 1 != text.end()) return std::nullopt;
  const size_t shift = 10 * (suffix / 2 + 1);
  if (number > UINT64_MAX >> shift) return std::nullopt;
  return number << shift;
}

std::string_view flag_name_in(std::string_view setting) {
  if (setting.starts_with('+') || setting.starts_with('-')) setting.remove_prefix(1);
  return setting.substr(0, setting.find('='));
}

std::optional<Flag> find_flag(std::string_view name) {
  for (const Row& row : kRows) {
    if (row.name == name) return static_cast<Flag>(&row - kRows);
  }
  return std::nullopt;
}

std::optional<std::string> apply_flag(Flags& flags, std::string_view setting) {
  const std::optional<Flag> flag = find_flag(flag_name_in(setting));
  if (!flag) return unknown_flag_message(flag_name_in(setting));
  const auto index = static_cast<size_t>(*flag);
  std::optional<std::string> error = set_value(flags, kRows[index], setting);
  if (!error) flags.given[index] = true;
  return error;
}

std::vector<FlagDescription> describe_flags(const Flags& flags) {
  std::vector<FlagDescription> descriptions;
  for (const Row& row : kRows) {
    descriptions.push_back(
        {row.name, type_text(row.type), value_text(flags, row), row.help, flags.given[&row - kRows]});
  }
  return descriptions;
}

std::string flags_help() {
  const Flags defaults;
  std::string help;
  for (const Row& row : kRows) {
    if (row.type == Type::k_bool) {
      help += fmt::format("  -XX:{}{}", field<bool>(defaults, row) ? '+' : '-', row.name);
    } else {
      help += fmt::format("  -XX:{}={}", row.name,
                          row.type == Type::k_ByteSize ? size_text(field<ByteSize>(defaults, row))
                                                       : value_text(defaults, row));
    }
    help += fmt::format("\n        {}\n", row.help);
  }
  return help;
}

}  // namespace cortado
