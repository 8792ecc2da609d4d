#include "jit/compilation_log.h"

#include <cstdio>
#include <string>

#include "runtime/execution/engines.h"
#include "runtime/loading/loading.h"
#include "slotcode/slot_code.h"
#include "support/flags.h"
#include "support/log.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr int kTemplateTier = 1;

struct Totals {
  uint64_t methods = 0;
  uint64_t retired = 0;
  uint64_t bytecode_size = 0;
  uint64_t code_size = 0;
};

constinit Totals totals;

std::string name_of(const Method& method) {
  return fmt::format("{}::{}", external_name(*method.holder), method.name);
}

// In HotSpot's columns: milliseconds, id, attributes, tier, method.
void print_line(const CompiledMethod& code, std::optional<uint32_t> loop, std::string_view event) {
  const Method& method = code.method();
  const Code* bytecode = method.info != nullptr ? method.info->code : nullptr;
  const std::string at = loop ? fmt::format(" @ {}", raw(method.slot_code.load()->origins[*loop].bci)) : "";
  fmt::print("{:8} {:4} {}{}{} {} {}       {}{} ({}){}\n",
             logged_nanos(monotonic_nanos() - vm_start_nanos()) / 1'000'000, code.id, loop ? '%' : ' ',
             method.flags.is_synchronized() ? 's' : ' ',
             bytecode != nullptr && !bytecode->handlers.empty() ? '!' : ' ',
             method.flags.is_native() ? 'n' : ' ', kTemplateTier, name_of(method), at,
             bytecode != nullptr ? fmt::format("{} bytes", bytecode->bytes.size()) : "native", event);
  std::fflush(stdout);
}

}  // namespace

void log_compiled(const CompilationResult& result, std::optional<uint32_t> loop, int64_t nanos) {
  result.code->id = static_cast<uint32_t>(++totals.methods);
  totals.bytecode_size += result.bytecode_size;
  totals.code_size += result.code->code_size;
  total_compilation_nanos += nanos;
  if (flags().PrintCompilation) print_line(*result.code, loop, "");
}

void log_retired(const CompiledMethod& code) {
  ++totals.retired;
  if (flags().PrintCompilation) print_line(code, std::nullopt, "   made not entrant");
}

void log_totals() {
  const double seconds = static_cast<double>(total_compilation_nanos) / 1e9;
  fmt::print("Template JIT: {} compilations ({} since retired) in {:.3f} s\n", totals.methods, totals.retired,
             seconds);
  fmt::print("  bytecode, with inlined: {} bytes, {:.0f} bytes/s\n", totals.bytecode_size,
             seconds > 0 ? static_cast<double>(totals.bytecode_size) / seconds : 0);
  fmt::print("  machine code:           {} bytes\n", totals.code_size);
  std::fflush(stdout);
}

}  // namespace cortado
