// The code between Java and C++ that all tiers share.
#pragma once

namespace cortado {

// Fills in engines.stubs, but for those of the interpreter, and first_call_entry. The heap's base must
// be known.
void generate_stubs();

}  // namespace cortado
