// x86-64 machine code as text in Intel's syntax, by Zydis.
//
// The library is opened at first need, since each library that the VM links delays every start.
// Threads: a Disassembler is immutable. Decoding allocates nothing and takes no lock.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace cortado {

struct MachineInstruction {
  struct Memory {
    static constexpr int kNoBase = -1;

    int base;  // The number of a general register.
    bool has_index;
    int64_t displacement;
  };

  uint32_t length = 1;
  char mnemonic[24] = "(bad)";  // Without prefixes.
  char text[96] = "(bad)";
  std::optional<uint64_t> target;        // Of a direct jump or call.
  std::optional<uint64_t> data_address;  // Of an operand that is relative to rip.
  std::optional<uint64_t> immediate;
  std::optional<Memory> memory;
};

class Disassembler {
 public:
  // Null, with the reason, if the library is missing. A Disassembler lasts as long as the process.
  static const Disassembler* open(std::string& error, const char* library = default_library());
  static const char* default_library();

  // The first instruction of `bytes`, which lie at `address`. A byte that starts none is "(bad)".
  MachineInstruction decode(std::span<const uint8_t> bytes, uint64_t address) const;

 private:
  struct Zydis;

  explicit Disassembler(const Zydis& zydis) : zydis_(zydis) {}

  const Zydis& zydis_;
};

}  // namespace cortado
