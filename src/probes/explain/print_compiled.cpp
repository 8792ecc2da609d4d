// -XX:+PrintInlining, -XX:+PrintAssembly and -XX:CompileCommand=print: each compilation as text.
#include <cstdio>

#include "probes/explain/code_listing.h"
#include "probes/explain/wording.h"
#include "probes/method_names.h"
#include "probes/probes.h"
#include "runtime/execution/commanded_methods.h"
#include "runtime/observer.h"
#include "slotcode/printer.h"
#include "support/flags.h"
#include "support/format.h"

namespace cortado {
namespace {

uint32_t depth_of(const CompiledMethod& code, uint32_t scope) {
  uint32_t depth = 0;
  for (; scope != 0; scope = code.scopes[scope].parent) ++depth;
  return depth;
}

std::string place_text(const Method& method, uint32_t index) {
  const Place place(method, index);
  return place.line < 0 ? fmt::format("@ {}", place.bci)
                        : fmt::format("@ {} (line {})", place.bci, place.line);
}

std::string heading(const CompilationEvent& event) {
  const Method& method = event.code.method();
  return fmt::format("Compilation {}: {}{}, {}{} bytes at {:#x}\n", event.code.id, display_name(method),
                     display_descriptor(method),
                     event.loop ? fmt::format("for the loop {}, ", place_text(method, *event.loop)) : "",
                     event.code.code_size, event.code.entry());
}

std::string inlining_text(const CompilationEvent& event) {
  const CompiledMethod& code = event.code;
  std::string text;
  for (const CallDecision& call : event.notes->calls) {
    text += fmt::format("{:{}}{} {}\n", "", 2 + 2 * depth_of(code, call.scope),
                        place_text(*code.scopes[call.scope].method, call.index), decision_text(code, call));
  }
  return text;
}

// The innermost scope comes first.
std::string position_text(const CompiledMethod& code, const CodePosition& position) {
  if (position.index == CodePosition::kPrologue) return "  ;; prologue\n";
  const Method& method = *code.scopes[position.scope].method;
  std::string text =
      fmt::format("  ;; {} {} {}  |  {}\n", display_name(method), place_text(method, position.index),
                  bytecode_text(method, position.index), to_text(*method.slot_code.load(), position.index));
  for (uint32_t id = position.scope; id != 0; id = code.scopes[id].parent) {
    const Method& caller = *code.scopes[code.scopes[id].parent].method;
    text += fmt::format("  ;;   inlined into {} {}\n", display_name(caller),
                        place_text(caller, code.scopes[id].caller_index));
  }
  return text;
}

std::string assembly_text(const Disassembler& disassembler, const CompilationEvent& event) {
  std::string text;
  std::optional<std::pair<uint32_t, uint32_t>> previous;
  for (const ListedInstruction& each : list_code(disassembler, event.code, *event.notes)) {
    const bool starts_cold_code = each.offset == event.notes->cold_offset;
    if (starts_cold_code) text += "  ;; ---- cold code ----\n";
    const std::pair place(each.position.scope, each.position.index);
    if (place != previous || starts_cold_code) text += position_text(event.code, each.position);
    previous = place;
    if (!each.label.empty()) text += each.label + ":\n";
    text +=
        fmt::format("  {:04x}  {}\n", each.offset,
                    each.comment.empty() ? each.text : fmt::format("{:44} ; {}", each.text, each.comment));
  }
  return text;
}

class CompilationPrinter final : public Observer {
 public:
  explicit CompilationPrinter(const Disassembler* disassembler) : disassembler_(disassembler) {}

  void on_compiled(const CompilationEvent& event) override {
    const bool shows_code =
        flags().PrintAssembly ||
        compile_commands().applies(CompileCommand::kPrint, name_for_commands(event.code.method()));
    if (!shows_code && !flags().PrintInlining) return;
    fmt::print("{}{}{}", heading(event), inlining_text(event),
               shows_code ? assembly_text(*disassembler_, event) + "\n" : "");
    std::fflush(stdout);
  }

 private:
  const Disassembler* disassembler_;
};

}  // namespace

bool start_print_compiled(std::string& error) {
  const Disassembler* disassembler = nullptr;
  if (flags().PrintAssembly || compile_commands().has_any(CompileCommand::kPrint)) {
    disassembler = Disassembler::open(error);
    if (disassembler == nullptr) return false;
    keeps_code_positions = true;
  } else if (!flags().PrintInlining) {
    return true;
  }
  keeps_compilation_notes = true;
  add_observer(*new CompilationPrinter(disassembler));
  return true;
}

}  // namespace cortado
