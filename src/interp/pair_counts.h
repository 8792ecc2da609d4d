// -XX:+CountInstructionPairs: how often each operation is interpreted straight after each other one.
// frequent_pairs.def is chosen from these counts. Threads count without locking, so some are lost.
#pragma once

#include "slotcode/instruction.h"
#include "x86/emitter.h"

namespace cortado {

// Counts the instruction at `next` as following `first`. Changes rax and rcx.
void emit_pair_count(Emitter& as, Op first, const Gp& next);

void print_pair_counts();

}  // namespace cortado
