// The code between Java and C++ that all tiers share.
#pragma once

#include <cstdint>
#include <span>

namespace cortado {

// The stack of the shared stubs from `start` on, at the moment that they make a call.
struct StubFrame {
  uint32_t start;
  uint32_t depth;                             // Bytes up to the return address.
  std::span<const uint32_t> saved_for_cpp{};  // The registers that were pushed first.
};

// In rising order of address.
std::span<const StubFrame> shared_stub_frames();

// Fills in engines.stubs, but for those of the interpreter, and first_call_entry. The heap's base must
// be known.
void generate_stubs();

}  // namespace cortado
