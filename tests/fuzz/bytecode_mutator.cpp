// Changes to a class's code that have a fair chance with the verifier. Random bytes seldom get past the
// parser.
#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "classfile/bytecode_reader.h"
#include "classfile/parser.h"
#include "tests/fuzz/fuzz_target.h"

namespace cortado {
namespace {

using Random = std::minstd_rand;

void store_u2(uint8_t* at, uint64_t value) {
  at[0] = static_cast<uint8_t>(value >> 8);
  at[1] = static_cast<uint8_t>(value);
}

// Every change keeps the length, so that no offset or stack map has to move.
class CodeMutator {
 public:
  CodeMutator(Random& random, const ConstantPool& pool, const Code& code)
      : random_(random), pool_(pool), code_(code), bytes_(const_cast<uint8_t*>(code.bytes.data())) {
    for (size_t at = 0; at < code.bytes.size() && is_decodable(code.bytes, at);
         at += instructions_.back().length())
      instructions_.emplace_back(code.bytes, static_cast<Bci>(at));
  }

  void mutate() {
    if (instructions_.empty()) return mutate_bytes(code_.bytes);
    const Bytecode victim = pick(instructions_);
    switch (random_() % 16) {
      case 0: return mutate_bytes(code_.bytes);
      case 1: return mutate_bytes(code_.stack_map_table);
      case 2: return move_handler();
      case 3: return copy_run_to(victim);
      case 4:
      case 5:
      case 6: return overwrite_run(victim);
      case 7:
      case 8:
      case 9:
      case 10: return change_operand(victim);
      default: return change_opcode(victim);
    }
  }

 private:
  template <typename Range>
  auto pick(const Range& range) -> std::ranges::range_value_t<Range> {
    return range[random_() % std::size(range)];
  }
  uint8_t* address_of(Bytecode bytecode) const { return bytes_ + raw(bytecode.bci()); }

  static void mutate_bytes(Bytes bytes) {
    if (!bytes.empty()) LLVMFuzzerMutate(const_cast<uint8_t*>(bytes.data()), bytes.size(), bytes.size());
  }

  // A branch's target is likely to have a stack map.
  int64_t pick_target() {
    for (int attempt = 0; attempt < 16; ++attempt) {
      if (const Bytecode other = pick(instructions_); other.info().is_branch()) return other.branch_offset();
    }
    return raw(pick(instructions_).bci());
  }

  // The table of handlers follows the code and its count. A row starts with three offsets.
  void move_handler() {
    if (code_.handlers.empty()) return;
    uint8_t* row = bytes_ + code_.bytes.size() + 2 + 8 * (random_() % code_.handlers.size());
    store_u2(row + 2 * (random_() % 3), raw(pick(instructions_).bci()));
  }

  void copy_run_to(Bytecode victim) {
    const uint8_t* source = address_of(pick(instructions_));
    const size_t room = bytes_ + code_.bytes.size() - std::max<const uint8_t*>(source, address_of(victim));
    std::memmove(address_of(victim), source, std::min<size_t>(room, 1 + random_() % 12));
  }

  // Replaces a few instructions with random ones that have the same effect on the stack's types, if it finds
  // some.
  void overwrite_run(Bytecode first) {
    std::string stack;
    std::string taken;
    size_t length = 0;
    auto next = std::ranges::find(instructions_, first.bci(), &Bytecode::bci);
    for (size_t left = 2 + random_() % 4; left > 0 && next != instructions_.end() && is_plain(next->info());
         --left) {
      for (auto type = next->info().pops.rbegin(); type != next->info().pops.rend(); ++type) {
        if (stack.empty())
          taken.insert(0, 1, *type);
        else
          stack.pop_back();
      }
      stack += next->info().pushes;
      length += next++->length();
    }
    for (int attempt = 0; attempt < 64 && length > 0; ++attempt) {
      std::string types = taken;
      std::vector<uint8_t> run;
      for (int draw = 0; draw < 200 && run.size() < length; ++draw) {
        const auto opcode = static_cast<Opcode>(random_() % kOpcodeCount);
        const OpcodeInfo& info = opcode_info(opcode);
        if (!is_plain(info) || info.operands != OperandFormat::kNone || !types.ends_with(info.pops)) continue;
        types.replace(types.size() - info.pops.size(), info.pops.size(), info.pushes);
        run.push_back(static_cast<uint8_t>(opcode));
        if (types != stack) continue;
        run.resize(length, static_cast<uint8_t>(Opcode::k_nop));
        std::ranges::copy(run, address_of(first));
        return;
      }
    }
  }

  static bool is_plain(const OpcodeInfo& info) {
    const auto is_typed = [](std::string_view letters) {
      return letters.find_first_not_of("IJFDA") == std::string_view::npos;
    };
    return info.has_fixed_stack_effect && info.falls_through() && !info.is_branch() && is_typed(info.pops) &&
           is_typed(info.pushes);
  }

  void change_operand(Bytecode victim) {
    constexpr int kEdges[] = {0, 1, -1, 2, 31, 32, 63, 64, 127, -128, 255, 256, INT16_MAX, INT16_MIN};
    uint8_t* at = address_of(victim);
    if (victim.is_wide()) return store_u2(at + victim.length() - 2, pick(kEdges));
    switch (victim.info().operands) {
      case OperandFormat::kLocal: at[1] = random_() % (code_.max_locals + 1); return;
      case OperandFormat::kByte:
      case OperandFormat::kIncrement: at[victim.length() - 1] = pick(kEdges); return;
      case OperandFormat::kShort: return store_u2(at + 1, pick(kEdges));
      case OperandFormat::kPoolByte: at[1] = raw(pick_entry_like(victim.pool_index())); return;
      case OperandFormat::kPool: return store_u2(at + 1, raw(pick_entry_like(victim.pool_index())));
      case OperandFormat::kBranch: return store_u2(at + 1, pick_target() - raw(victim.bci()));
      case OperandFormat::kNone:
      case OperandFormat::kImpliedLocal: return change_opcode(victim);
      default: return mutate_bytes({at + 1, victim.length() - 1});
    }
  }

  CpIndex pick_entry_like(CpIndex index) {
    for (int attempt = 0; attempt < 64; ++attempt) {
      const auto other = static_cast<CpIndex>(random_() % pool_.size());
      if (pool_.tag(other) == pool_.tag(index)) return other;
    }
    return index;
  }

  void change_opcode(Bytecode victim) {
    const OpcodeInfo& old = victim.info();
    const bool keeps_types = random_() % 8 != 0;
    std::vector<uint8_t> candidates;
    for (size_t opcode = 0; opcode < kOpcodeCount; ++opcode) {
      const OpcodeInfo& info = kOpcodeInfos[opcode];
      const bool has_same_types = info.pops == old.pops && info.pushes == old.pushes &&
                                  info.has_fixed_stack_effect == old.has_fixed_stack_effect;
      if (info.length == old.length && (has_same_types || !keeps_types)) candidates.push_back(opcode);
    }
    address_of(victim)[victim.is_wide() ? 1 : 0] = pick(candidates);
  }

  Random& random_;
  const ConstantPool& pool_;
  const Code& code_;
  uint8_t* bytes_;
  std::vector<Bytecode> instructions_;
};

// False if the bytes are no class with code.
bool mutate_class(std::span<uint8_t> bytes, Random& random) {
  constexpr size_t kMajorVersionOffset = 6;
  SymbolOwner symbols;
  Arena arena;
  const ParseResult parsed = parse_class_file(bytes, arena, {.trusted = true, .symbols = &symbols});
  if (!parsed.ok() || parsed.file->methods.empty()) return false;
  const Code* code = parsed.file->methods[random() % parsed.file->methods.size()].code;
  if (code == nullptr) return false;
  // A class of this version needs no right stack maps, so its branches may go anywhere, and it may have
  // subroutines.
  if (random() % 32 == 0) store_u2(&bytes[kMajorVersionOffset], kJava6Version);
  CodeMutator(random, parsed.file->pool, *code).mutate();
  return true;
}

}  // namespace
}  // namespace cortado

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned int seed) {
  cortado::Random random(seed);
  if (random() % 8 != 0 && cortado::mutate_class({data, size}, random)) return size;
  return LLVMFuzzerMutate(data, size, max_size);
}
