#include "probes/crash/report.h"

#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "probes/crash/attempt.h"
#include "probes/crash/diagnosis.h"
#include "probes/crash/frame_text.h"
#include "probes/crash/vm_state.h"
#include "probes/disassembler.h"
#include "support/bits.h"
#include "support/flags.h"
#include "support/host.h"

namespace cortado {
namespace {

constexpr std::pair<const char*, int> kRegisters[] = {
    {"rax", REG_RAX}, {"rbx", REG_RBX}, {"rcx", REG_RCX}, {"rdx", REG_RDX}, {"rsi", REG_RSI},
    {"rdi", REG_RDI}, {"rbp", REG_RBP}, {"rsp", REG_RSP}, {"r8", REG_R8},   {"r9", REG_R9},
    {"r10", REG_R10}, {"r11", REG_R11}, {"r12", REG_R12}, {"r13", REG_R13}, {"r14", REG_R14},
    {"r15", REG_R15}, {"rip", REG_RIP}, {"efl", REG_EFL}};
constexpr size_t kRegistersPerLine = 3;
constexpr uintptr_t kCodeBytesEachWay = 40;
constexpr size_t kLongestInstruction = 15;

// The stream's lock may be held, but a host that takes over output must get this too.
void print_summary(std::string_view text) {
  attempt([&] {
    if (host_hooks.vfprintf != nullptr) return print_message(stderr, text);
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
  });
}

// A crash within malloc leaves it locked or corrupt. The size is beyond its per-thread cache.
bool can_allocate() {
  return attempt([] {
    void* volatile block = std::malloc(4 * KiB);
    std::free(block);
  });
}

void print_registers(const ReportFile& file, const Crash& crash) {
  size_t count = 0;
  for (const auto& [name, index] : kRegisters) {
    ++count;
    file.print("  {:>3} {:016x}{}", name, static_cast<uint64_t>(crash.registers.gregs[index]),
               count % kRegistersPerLine == 0 ? "\n" : "");
  }
}

void print_stack(const ReportFile& file, const MixedStack& stack, bool may_allocate) {
  for (const MixedFrame& frame : stack.frames()) {
    FixedText text;
    if (!attempt([&] { add_frame(text, frame, may_allocate); })) text.add("(unreadable)");
    file.print("  {}\n", text.view());
  }
  if (!stack.is_complete()) file.write("  (the walk ends here)\n");
}

void print_code(const ReportFile& file, uintptr_t pc, bool may_allocate) {
  std::string error = may_allocate ? "" : "no memory";  // Short enough to need none.
  const Disassembler* disassembler = may_allocate ? Disassembler::open(error) : nullptr;
  if (disassembler == nullptr) {
    for (uintptr_t at = pc; at < pc + kCodeBytesEachWay; ++at)
      file.print("{} {:02x}", at == pc ? "=>" : "", *reinterpret_cast<const uint8_t*>(at));
    return file.print("\n  ({})\n", error);
  }
  const auto decode = [&](uintptr_t at) {
    return disassembler->decode({reinterpret_cast<const uint8_t*>(at), kLongestInstruction}, at);
  };
  // Instructions cannot be read backwards, so this takes the earliest start that leads to `pc`.
  const auto leads_to_pc = [&](uintptr_t at) {
    while (at < pc) at += decode(at).length;
    return at == pc;
  };
  uintptr_t start = pc - kCodeBytesEachWay;
  const bool is_found = attempt([&] {
    while (!leads_to_pc(start)) ++start;
  });
  if (!is_found) start = pc;
  for (uintptr_t at = start; at < pc + kCodeBytesEachWay; at += decode(at).length)
    file.print("{} {:#x}  {}\n", at == pc ? "=>" : "  ", at, decode(at).text);
}

}  // namespace

void report_crash(const Crash& crash) {
  // Static, since a thread that is not attached reports on whatever is left of its own stack.
  static MixedStack stack;
  static FixedText headline;
  static FixedText cause;
  static FixedText ending;

  headline.add("cortado: fatal error: ");
  attempt([&] { add_headline(headline, crash); });
  headline.add("\n");
  print_summary(headline.view());
  attempt([&] { stack.walk(crash); });
  const bool may_allocate = can_allocate();
  if (!attempt([&] { add_cause(cause, crash, stack.frames(), may_allocate); }))
    cause.add("\nThe cause could not be worked out.\n");
  print_summary(cause.view());

  const ReportFile file(flags().ErrorFile);
  const auto section = [&](std::string_view title, FunctionRef<void()> print) {
    attempt([&] { file.print("\n{}:\n", title); });
    if (!attempt(print)) attempt([&] { file.write("\n  (the rest of this section could not be read)\n"); });
  };
  attempt([&] { file.print("{}{}", headline.view(), cause.view()); });
  section("Process", [&] { print_process(file, crash); });
  section("Stack", [&] { print_stack(file, stack, may_allocate); });
  section("Registers", [&] { print_registers(file, crash); });
  section("Code", [&] { print_code(file, crash.pc(), may_allocate); });
  section("Threads", [&] { print_threads(file, crash.thread); });
  section("Memory", [&] { print_memory(file); });
  section("Recent events", [&] { print_recent_events(file); });
  section("Command line", [&] { print_command_line(file); });
  section("Flags", [&] { print_flags(file); });
  section("Address space", [&] { print_address_space(file); });
  if (file.path().empty()) return;
  ending.add("The report is in {}\n", file.path());
  print_summary(ending.view());
}

}  // namespace cortado
