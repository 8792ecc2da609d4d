// The interpreter: direct-threaded slot code, with one generated handler for each form of
// instruction and for frequent sequences of them.
#pragma once

#include <cstdint>
#include <vector>

#include "interp/run.h"

namespace cortado {

// Maps the code cache and generates the stubs. Handlers are generated as programs come to need them.
// The method area and the heap must be reserved, and no class loaded yet.
void start_interpreter();

// For a start-up image.
uint32_t first_handler_address();
std::vector<Run> runs_with_handlers();
void reserve_handlers(size_t more);
void generate_handler(const Run& run);

// For -XX:+CountInstructionPairs.
void report_instruction_pairs();

}  // namespace cortado
