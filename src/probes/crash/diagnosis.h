// What happened in a crash, and whose code is the likely cause.
#pragma once

#include "probes/crash/crash.h"
#include "probes/crash/mixed_stack.h"
#include "probes/crash/report_file.h"

namespace cortado {

// As in "SIGSEGV at address 0x10", or the message of fatal().
void add_headline(FixedText& text, const Crash& crash);
// Whole lines.
void add_cause(FixedText& text, const Crash& crash, std::span<const MixedFrame> frames, bool may_allocate);

}  // namespace cortado
