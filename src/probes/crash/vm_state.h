// The sections of a crash report that tell of the whole VM. They read without locks, and do not allocate.
#pragma once

#include "probes/crash/crash.h"
#include "probes/crash/report_file.h"

namespace cortado {

void print_process(const ReportFile& file, const Crash& crash);
void print_threads(const ReportFile& file, const Thread* crashed);
void print_memory(const ReportFile& file);
void print_recent_events(const ReportFile& file);
void print_command_line(const ReportFile& file);
void print_flags(const ReportFile& file);
void print_address_space(const ReportFile& file);

}  // namespace cortado
