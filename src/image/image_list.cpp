#include "image/image_list.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cstdio>

#include "interp/interpreter.h"
#include "object/method_area.h"
#include "runtime/loading/class_groups.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/modules/modules.h"
#include "runtime/threads/safepoint.h"
#include "support/flags.h"
#include "support/format.h"
#include "support/host.h"
#include "support/text.h"

namespace cortado {
namespace {

using RunBytes = std::array<uint8_t, sizeof(Run)>;

template <typename T>
bool parse_number(std::string_view digits, int base, T& number) {
  return !digits.empty() && std::from_chars(digits.begin(), digits.end(), number, base).ptr == digits.end();
}

bool parse_line(std::string_view line, ImageList& list) {
  const std::string_view kind = take_until(line, ' ');
  if (kind == "class") {
    const std::string_view name = take_until(line, ' ');
    list.classes.push_back({name, line == "linked"});
    return line == "linked" || line == "loaded";
  }
  if (kind == "method" && !list.classes.empty()) {
    ListedMethod& method = list.classes.back().methods.emplace_back();
    method.name = take_until(line, ' ');
    method.descriptor = take_until(line, ' ');
    while (!line.empty()) {
      if (!parse_number(take_until(line, ' '), 10, method.idle_sites.emplace_back())) return false;
    }
    return true;
  }
  if (kind == "receiver" && !list.classes.empty() && !list.classes.back().methods.empty()) {
    auto& [index, name] = list.classes.back().methods.back().receivers.emplace_back();
    const std::string_view digits = take_until(line, ' ');
    name = line;
    return parse_number(digits, 10, index);
  }
  RunBytes bytes{};
  if (kind != "handler" || line.size() != 2 * bytes.size()) return false;
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (!parse_number(line.substr(2 * i, 2), 16, bytes[i])) return false;
  }
  list.handlers.push_back(std::bit_cast<Run>(bytes));
  return true;
}

// Proxies and hidden classes are made anew by each program.
bool is_of_the_jdk(const Class& cls) {
  return cls.linkage->is_defined && !cls.is_hidden && module_of(cls).location.view().starts_with("jrt:/");
}

void write_class(std::FILE* file, const Class& cls) {
  fmt::print(file, "class {} {}\n", cls.name, cls.state == ClassState::kLoaded ? "loaded" : "linked");
  for (const Method& method : cls.methods) {
    const SlotCode* code = method.slot_code;
    if (code == nullptr) continue;
    fmt::print(file, "method {} {}", method.name, method.descriptor);
    for (uint32_t index = 0; index < code->size(); ++index) {
      if (code->instructions[index].form.op <= Op::kUnlinkedCast) fmt::print(file, " {}", index);
    }
    fmt::print(file, "\n");
    for (const Instruction& call : code->instructions) {
      if (call.form.op != Op::kCachedVirtual && call.form.op != Op::kCachedInterface) continue;
      const Class& receiver = *from_low_address<Class>(call.detail);
      if (is_of_the_jdk(receiver)) fmt::print(file, "receiver {} {}\n", code->index_of(&call), receiver.name);
    }
  }
}

}  // namespace

std::optional<std::vector<ImageList>> parse_image_lists(std::string_view text) {
  std::vector<ImageList> lists;
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    if (line == "run") {
      lists.emplace_back();
    } else if (lists.empty() || !parse_line(line, lists.back())) {
      return std::nullopt;
    }
  }
  return lists;
}

void append_to_image_list(Thread& thread) {
  if (flags().RecordImageList.empty()) return;
  std::FILE* file = std::fopen(std::string(flags().RecordImageList).c_str(), "ae");
  if (file == nullptr)
    return print_message(stderr, fmt::format("Cannot write {}\n", flags().RecordImageList));
  const StoppedWorld world(thread);
  fmt::print(file, "run\n");
  for (const LoaderData* loader : all_loaders()) {
    std::vector<const Class*> newest_first;
    loader->for_each_class([&](const Class& cls) { newest_first.push_back(&cls); });
    for (size_t i = newest_first.size(); i-- > 0;) {
      if (is_of_the_jdk(*newest_first[i])) write_class(file, *newest_first[i]);
    }
  }
  for (const Run& run : runs_with_handlers())
    fmt::print(file, "handler {:02x}\n", fmt::join(std::bit_cast<RunBytes>(run), ""));
  std::fclose(file);
}

}  // namespace cortado
