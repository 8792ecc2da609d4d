#include "lab/sweep/grid.h"

#include <algorithm>
#include <charconv>

#include "lab/error.h"
#include "lab/java_options.h"
#include "lab/program.h"
#include "support/flags.h"
#include "support/text.h"

namespace cortado::lab {
namespace {

constexpr std::string_view kSizeOptions[] = {"-Xmn", "-Xms", "-Xmx", "-Xss"};

std::optional<double> number_in(std::string_view text) {
  if (const std::optional<uint64_t> size = parse_size(text)) return *size;
  double number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && rest == text.end() ? std::optional(number) : std::nullopt;
}

Axis list_axis(std::string_view name, std::string_view prefix, std::string_view list) {
  Axis axis{std::string(name), {}};
  // Counting commas keeps an empty last value, which the VM then refuses.
  for (auto left = std::ranges::count(list, ',') + 1; left > 0; --left) {
    const std::string value(take_until(list, ','));
    axis.choices.push_back({value, {std::string(prefix) + value}, number_in(value)});
  }
  return axis;
}

// A name that is not one of our flags, such as CompileCommand, has a list only if that is of numbers.
bool is_list(const Axis& axis) {
  const std::optional<Flag> flag = find_flag(axis.name);
  if (flag) return describe_flags({})[static_cast<size_t>(*flag)].type != "string";
  return std::ranges::all_of(axis.choices, [](const Choice& choice) { return choice.number.has_value(); });
}

Axis switch_axis(std::string_view signs, const std::string& name) {
  Axis axis{name, {}};
  for (const char sign : signs)
    axis.choices.push_back({sign == '+' ? "on" : "off", {fmt::format("-XX:{}{}", sign, name)}});
  return axis;
}

Choice alternative(const std::vector<std::string>& words) {
  const Program program = parse_program(words);
  if (!program.main.empty()) throw Error("--vary takes JVM options, and '{}' is not one", program.main[0]);
  std::vector<std::string> options = program.jvm_options;
  if (!program.class_path.empty()) options.push_back("--class-path=" + program.class_path);
  return {words.empty() ? "default" : join_words(words), options};
}

}  // namespace

std::string Choice::spelling() const { return options.empty() ? label : join_words(options); }

Axis parse_axis(const std::string& option) {
  std::string_view rest = option;
  for (const std::string_view prefix : kSizeOptions) {
    if (take_prefix(rest, prefix)) return list_axis(prefix.substr(1), prefix, rest);
  }
  if (take_prefix(rest, "-XX:")) {
    if (rest.starts_with("+-") || rest.starts_with("-+"))
      return switch_axis(rest.substr(0, 2), std::string(rest.substr(2)));
    if (rest.find('=') != std::string_view::npos) {
      const std::string_view name = take_until(rest, '=');
      Axis axis = list_axis(name, fmt::format("-XX:{}=", name), rest);
      if (is_list(axis)) return axis;
    }
  }
  return {option, {{option, {option}}}};
}

Axis parse_alternatives(const std::string& text) {
  Axis axis{"options", {}};
  std::vector<std::string> words;
  for (const std::string& word : split_words(text + " |")) {
    if (word == "|") {
      axis.choices.push_back(alternative(words));
      words.clear();
    } else {
      words.push_back(word);
    }
  }
  if (!axis.is_swept()) throw Error("--vary needs alternatives with ' | ' between them, not '{}'", text);
  return axis;
}

std::vector<Point> points_of(const Grid& grid) {
  double count = 1;
  for (const Axis& axis : grid) count *= axis.choices.size();
  if (count > kMostPoints) throw Error("the grid has {} points, and the limit is {}", count, kMostPoints);
  std::vector<Point> points = {{}};
  for (const Axis& axis : grid) {
    std::vector<Point> longer;
    for (const Point& point : points) {
      for (size_t choice = 0; choice < axis.choices.size(); ++choice)
        longer.emplace_back(point).push_back(choice);
    }
    points = std::move(longer);
  }
  return points;
}

std::vector<std::string> options_at(const Grid& grid, const Point& point) {
  std::vector<std::string> options;
  for (size_t i = 0; i < grid.size(); ++i) {
    const Choice& choice = grid[i].choices[point[i]];
    options.insert(options.end(), choice.options.begin(), choice.options.end());
  }
  return options;
}

std::string label_at(const Grid& grid, const Point& point) {
  std::string label;
  for (size_t i = 0; i < grid.size(); ++i) {
    if (grid[i].is_swept()) label += (label.empty() ? "" : " ") + grid[i].choices[point[i]].spelling();
  }
  return label;
}

}  // namespace cortado::lab
