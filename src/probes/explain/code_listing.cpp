#include "probes/explain/code_listing.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "code/compilation_notes.h"
#include "probes/explain/operand_names.h"
#include "probes/explain/wording.h"
#include "runtime/execution/engines.h"
#include "support/format.h"

namespace cortado {
namespace {

class Lister {
 public:
  Lister(const Disassembler& disassembler, const CompiledMethod& code, const CompilationNotes& notes)
      : code_(code),
        bytes_(reinterpret_cast<const uint8_t*>(code_cache->writable(code.entry())), code.code_size),
        names_(notes) {
    for (uint32_t offset = 0; offset < code.instructions_size; offset += decoded_.back().second.length) {
      decoded_.emplace_back(offset, disassembler.decode(bytes_.first(code.instructions_size).subspan(offset),
                                                        code.entry() + offset));
    }
    find_labels(notes);
  }

  std::vector<ListedInstruction> list() const {
    std::vector<ListedInstruction> listing;
    for (const auto& [offset, instruction] : decoded_) {
      const auto label = labels_.find(offset);
      listing.push_back({offset, instruction.length, code_.position_at(code_.entry() + offset),
                         label != labels_.end() ? label->second : "", instruction.text, ""});
      annotate(instruction, listing.back());
    }
    return listing;
  }

 private:
  bool is_own(uint64_t address) const { return address - code_.entry() < code_.instructions_size; }

  template <typename T>
  T read(uint64_t address) const {
    T value{};
    const std::span<const uint8_t> rest = bytes_.subspan(address - code_.entry());
    std::memcpy(&value, rest.data(), std::min(sizeof value, rest.size()));
    return value;
  }

  void find_labels(const CompilationNotes& notes) {
    // By the scope and index of each table switch.
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> case_counts;
    for (const auto& [scope, index, instruction] : notes.instructions) {
      if (instruction.form.op == Op::kTableSwitch) case_counts[{scope, index}] = instruction.detail;
    }
    for (const auto& [offset, instruction] : decoded_) {
      if (instruction.target && is_own(*instruction.target)) labels_[*instruction.target - code_.entry()];
      if (!instruction.data_address || std::string_view(instruction.mnemonic) != "lea") continue;
      const uint64_t table = *instruction.data_address;
      const CodePosition& position = code_.position_at(code_.entry() + offset);
      for (uint32_t i = 0; i < case_counts[{position.scope, position.index}]; ++i) {
        const auto target =
            static_cast<uint32_t>(table + read<int32_t>(table + i * sizeof(int32_t)) - code_.entry());
        jump_tables_[table].push_back(target);
        labels_[target];
      }
    }
    uint32_t number = 0;
    for (auto& [offset, label] : labels_) label = fmt::format("L{}", ++number);
    for (const SideEntry& entry : code_.loop_entries)
      labels_[entry.code_offset] = fmt::format("loop_entry_{}", entry.index);
  }

  std::string data_comment(const MachineInstruction& instruction, uint64_t address) const {
    if (const auto table = jump_tables_.find(address); table != jump_tables_.end()) {
      std::string text = "jump table:";
      for (const uint32_t target : table->second) text += " " + labels_.at(target);
      return text;
    }
    const auto* at =
        reinterpret_cast<const HeapRef*>(code_cache->writable(static_cast<CodeAddress>(address)));
    if (at >= code_.objects.data() && at < code_.objects.data() + code_.objects.size())
      return object_name(*at);
    const std::string_view mnemonic = instruction.mnemonic;
    if (mnemonic.ends_with("sd")) return fmt::format("{}", read<double>(address));
    if (mnemonic.ends_with("ss")) return fmt::format("{}f", read<float>(address));
    return fmt::format("{:#x}", read<uint64_t>(address));
  }

  void annotate(const MachineInstruction& instruction, ListedInstruction& listed) const {
    if (instruction.target) {
      const auto target = static_cast<CodeAddress>(*instruction.target);
      const std::string name = is_own(target) ? labels_.at(target - code_.entry()) : stub_name(target);
      if (!name.empty()) listed.text = fmt::format("{} {}", instruction.mnemonic, name);
      if (target == engines.stubs.vm_call(VmCall::kTrap))
        listed.comment = fmt::format(
            "trap: {}", to_text(code_.site_at(code_.entry() + listed.offset + instruction.length).trap));
    } else if (instruction.data_address && *instruction.data_address - code_.entry() < code_.code_size) {
      const std::string absolute = fmt::format("{:#x}", *instruction.data_address);
      const size_t at = listed.text.find(absolute);
      if (at != std::string::npos)
        listed.text.replace(at, absolute.size(),
                            fmt::format("code+{:#x}", *instruction.data_address - code_.entry()));
      listed.comment = data_comment(instruction, *instruction.data_address);
    } else if (std::string_view(instruction.mnemonic) == "nop") {
      listed.text = "nop";
      listed.comment = fmt::format(
          "{} of padding", instruction.length == 1 ? "a byte" : fmt::format("{} bytes", instruction.length));
    } else {
      listed.comment = names_.describe(instruction, listed.position);
    }
  }

  const CompiledMethod& code_;
  std::span<const uint8_t> bytes_;
  OperandNames names_;
  std::vector<std::pair<uint32_t, MachineInstruction>> decoded_;
  std::map<uint32_t, std::string> labels_;
  std::map<uint64_t, std::vector<uint32_t>> jump_tables_;
};

}  // namespace

std::vector<ListedInstruction> list_code(const Disassembler& disassembler, const CompiledMethod& code,
                                         const CompilationNotes& notes) {
  return Lister(disassembler, code, notes).list();
}

}  // namespace cortado
