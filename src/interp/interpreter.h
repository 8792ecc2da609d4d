// The interpreter: direct-threaded slot code, with one generated handler for each form of
// instruction and for frequent sequences of them.
#pragma once

namespace cortado {

// Maps the code cache and generates the stubs. Handlers are generated as programs come to need them.
// The method area and the heap must be reserved, and no class loaded yet.
void start_interpreter();

// For -XX:+CountInstructionPairs.
void report_instruction_pairs();

}  // namespace cortado
