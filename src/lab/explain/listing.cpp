#include "lab/explain/listing.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "lab/explain/summary.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

constexpr int kPrologue = -1;

// A member's descriptor is long, and says little beside the source.
std::string bytecode_text(const Json& bytecode) {
  std::string text = bytecode.at("text");
  if (text.starts_with("invoke") || text.starts_with("get") || text.starts_with("put"))
    text.resize(text.rfind(':'));
  return fmt::format("{}: {}", bytecode.at("bci").get<int>(), text);
}

class Lister {
 public:
  Lister(const Json& method, const Json& compiled)
      : method_(method),
        bytecode_(method.at("bytecode")),
        slot_code_(method.at("slot_code")),
        made_from_(slot_code_.size()) {
    for (size_t i = 0; i < bytecode_.size(); ++i) bytecode_at_[bytecode_[i].at("bci")] = i;
    assign_bytecodes();
    if (compiled.is_null()) return;
    for (const Json& instruction : compiled.at("code")) {
      (instruction.at("cold") == true ? cold_code_ : hot_code_[instruction.at("index")])
          .push_back(&instruction);
    }
  }

  std::vector<ListingRow> list() {
    if (hot_code_.contains(kPrologue)) {
      rows_.emplace_back().slot_code = "prologue";
      for (const Json* instruction : hot_code_[kPrologue]) add_machine_code(*instruction);
    }
    for (int index = 0; index < std::ssize(slot_code_); ++index) {
      add_unassigned_before(slot_code_[index].at("bci"));
      add_instruction(index);
    }
    add_unassigned_before(INT32_MAX);
    add_cold_code();
    return std::move(rows_);
  }

 private:
  // A bytecode goes with the next on its line that has left an instruction, or else with the one before.
  void assign_bytecodes() {
    std::map<int, size_t> first_instruction;
    for (size_t index = 0; index < slot_code_.size(); ++index)
      first_instruction.try_emplace(slot_code_[index].at("bci"), index);
    std::vector<size_t> waiting;
    std::vector<size_t>* latest = &unassigned_;
    for (size_t i = 0; i < bytecode_.size(); ++i) {
      waiting.push_back(i);
      const auto found = first_instruction.find(bytecode_[i].at("bci"));
      if (found != first_instruction.end()) latest = &made_from_[found->second];
      const bool ends_line =
          i + 1 == bytecode_.size() || bytecode_[i + 1].at("line") != bytecode_[i].at("line");
      if (found == first_instruction.end() && !ends_line) continue;
      latest->insert(latest->end(), waiting.begin(), waiting.end());
      waiting.clear();
      if (ends_line) latest = &unassigned_;
    }
    std::ranges::reverse(unassigned_);
  }

  const Json* origin_of(int index) const {
    if (index == kPrologue) return nullptr;
    const auto found = bytecode_at_.find(slot_code_.at(index).at("bci"));
    return found != bytecode_at_.end() ? &bytecode_[found->second] : nullptr;
  }

  ListingRow& add_row(const Json* bytecode) {
    const int line = bytecode != nullptr ? bytecode->at("line").get<int>() : -1;
    ListingRow& row = rows_.emplace_back();
    if (std::exchange(line_, line) != line) row.source = source_line(method_, line);
    inlined_from_ = nullptr;
    return row;
  }

  void add_unassigned_before(int bci) {
    for (; !unassigned_.empty() && bytecode_[unassigned_.back()].at("bci") < bci; unassigned_.pop_back()) {
      const Json& bytecode = bytecode_[unassigned_.back()];
      const bool continues = !rows_.empty() && rows_.back().slot_code.empty() && bytecode.at("line") == line_;
      (continues ? rows_.back() : add_row(&bytecode)).bytecode.push_back(bytecode_text(bytecode));
    }
  }

  void add_instruction(int index) {
    ListingRow& row = add_row(origin_of(index));
    for (const size_t i : made_from_[index]) row.bytecode.push_back(bytecode_text(bytecode_[i]));
    row.slot_code = slot_code_[index].at("text");
    row.samples = slot_code_[index].at("samples");
    for (const Json* instruction : hot_code_[index]) add_machine_code(*instruction);
  }

  void add_machine_code(const Json& instruction) {
    using enum MachineLine::Kind;
    std::vector<MachineLine>& lines = rows_.back().machine_code;
    if (const std::string label = instruction.at("label"); !label.empty())
      lines.push_back({kLabel, label + ":"});
    const Json& from = instruction.at("inlined_from");
    const std::string origin = from.is_null() ? "" : place_text(from);
    if (origin != (inlined_from_ == nullptr || inlined_from_->is_null() ? "" : place_text(*inlined_from_)))
      lines.push_back({kInlinedFrom, from.is_null() ? "(back in this method)" : "(from " + origin + ")"});
    inlined_from_ = &from;
    lines.push_back({kInstruction,
                     fmt::format("{:04x} {}", instruction.at("offset").get<int>(),
                                 instruction.at("text").get<std::string>()),
                     instruction.at("comment"), instruction.at("samples")});
  }

  void add_cold_code() {
    std::optional<int> previous;
    for (const Json* instruction : cold_code_) {
      const int index = instruction->at("index");
      if (!previous) line_ = -1;
      if (previous != index) {
        ListingRow& row = add_row(origin_of(index));
        row.slot_code = index == kPrologue ? "prologue" : slot_code_.at(index).at("text").get<std::string>();
        if (!previous) row.heading = "Cold code";
      }
      previous = index;
      add_machine_code(*instruction);
    }
  }

  const Json& method_;
  const Json& bytecode_;
  const Json& slot_code_;
  std::map<int, size_t> bytecode_at_;
  std::vector<std::vector<size_t>> made_from_;  // For each instruction, indices of bytecodes.
  std::vector<size_t> unassigned_;              // Those of lines without slot code, the last first.
  std::map<int, std::vector<const Json*>> hot_code_;
  std::vector<const Json*> cold_code_;
  std::vector<ListingRow> rows_;
  int line_ = -1;
  const Json* inlined_from_ = nullptr;
};

}  // namespace

std::vector<ListingRow> list_method(const Json& method, const Json& compiled) {
  return Lister(method, compiled).list();
}

std::string source_line(const Json& method, int line) {
  if (line < 0) return "";
  const Json& lines = method.at("source").at("lines");
  const auto found = lines.find(std::to_string(line));
  return found != lines.end() ? fmt::format("{:<3} {}", line, found->get<std::string>())
                              : fmt::format("line {}", line);
}

}  // namespace cortado::lab
