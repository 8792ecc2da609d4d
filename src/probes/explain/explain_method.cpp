// -XX:ExplainMethod: writes at exit all that the VM has made of the matching methods. docs/probes.md has
// the format.
//
// A method or its code may be gone by then, so each is described when it is compiled.
// Threads: the records are guarded by code_lock, or by a stopped world.
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>

#include "classfile/bytecode_printer.h"
#include "classfile/descriptor.h"
#include "probes/explain/code_listing.h"
#include "probes/explain/method_search.h"
#include "probes/explain/wording.h"
#include "probes/method_names.h"
#include "probes/probes.h"
#include "probes/profiler/leaf_samples.h"
#include "runtime/execution/commanded_methods.h"
#include "runtime/execution/installed_code.h"
#include "runtime/execution/intrinsics.h"
#include "runtime/leaves/leaves.h"
#include "runtime/loading/class_groups.h"
#include "runtime/observer.h"
#include "runtime/threads/safepoint.h"
#include "slotcode/printer.h"
#include "support/flags.h"
#include "support/format.h"
#include "support/log.h"
#include "support/modified_utf8.h"
#include "support/os.h"

namespace cortado {
namespace {

using Json = nlohmann::ordered_json;

double seconds(int64_t nanos) { return static_cast<double>(nanos) / 1e9; }

Json place_json(const CompiledMethod& code, uint32_t scope, uint32_t index) {
  const Place place(*code.scopes[scope].method, index);
  return {{"scope", scope}, {"bci", place.bci}, {"line", place.line}};
}

Json bytecode_json(const Method& method) {
  Json list = Json::array();
  const Code* code = bytecode_of(method);
  for (const Bytecode each : Bytecodes(code != nullptr ? code->bytes : Bytes())) {
    list.push_back({{"bci", raw(each.bci())},
                    {"line", code->line_number_at(each.bci())},
                    {"text", to_text(each, method.holder->file->pool)}});
  }
  return list;
}

Json slot_code_json(const Method& method, const LeafSamples& samples) {
  Json list = Json::array();
  const SlotCode* code = method.slot_code.load();
  for (uint32_t index = 0; code != nullptr && index < code->size(); ++index) {
    const auto count = samples.interpreted.find({&method, index});
    list.push_back({{"bci", raw(code->origins[index].bci)},
                    {"text", to_text(*code, index)},
                    {"samples", count != samples.interpreted.end() ? count->second : 0}});
  }
  return list;
}

Json method_json(const Method& method, const LeafSamples& samples) {
  const ClassFile& file = *method.holder->file;
  return {
      {"name", display_name(method)},
      {"descriptor", display_descriptor(method)},
      {"package", to_utf8(package_name_of(method.holder->name.view()))},
      {"source_file", file.source_file != kNoCpIndex ? to_utf8(file.pool.utf8_text(file.source_file)) : ""},
      {"kind", method.flags.is_native()     ? "native"
               : method.flags.is_abstract() ? "abstract"
                                            : "bytecode"},
      {"intrinsic", intrinsic_for(method).has_value() || leaf_for(method) != nullptr},
      {"bytecode", bytecode_json(method)},
      {"slot_code", slot_code_json(method, samples)}};
}

class Explainer final : public Observer {
 public:
  Explainer(MethodPattern pattern, const Disassembler& disassembler, std::FILE* file)
      : pattern_(std::move(pattern)), disassembler_(disassembler), file_(file) {}

  void on_compiled(const CompilationEvent& event) override {
    const CompiledMethod& code = event.code;
    std::vector<int> methods;
    for (const Scope& scope : code.scopes) methods.push_back(number_of(*scope.method));
    const auto calls_match = [&](const CallDecision& call) {
      return call.callee != nullptr && number_of(*call.callee) != kUnmatched;
    };
    if (std::ranges::max(methods) == kUnmatched && std::ranges::none_of(event.notes->calls, calls_match))
      return;
    compilations_[code.id] = {{"id", code.id},
                              {"time", seconds(event.start_nanos - vm_start_nanos())},
                              {"seconds", seconds(event.end_nanos - event.start_nanos)},
                              {"cause", event.loop ? "loop" : "calls"},
                              {"loop", event.loop ? place_json(code, 0, *event.loop) : Json()},
                              {"size", code.code_size},
                              {"cold_offset", event.notes->cold_offset},
                              {"retired", nullptr},
                              {"traps", Json::array()},
                              {"scopes", scopes_json(code, methods)},
                              {"calls", calls_json(event)},
                              {"code", code_json(event, methods)}};
  }

  void on_trap(const TrapEvent& event) override {
    const FutexLock::Guard guard(code_lock);
    if (!compilations_.contains(event.code.id)) return;
    Json trap = place_json(event.code, event.scope, event.index);
    trap["reason"] = to_text(event.reason);
    ++traps_[event.code.id][trap];
  }

  void on_retired(const CompiledMethod& code) override {
    if (!compilations_.contains(code.id)) return;
    compilations_[code.id]["retired"] = {{"time", seconds(monotonic_nanos() - vm_start_nanos())},
                                         {"reason", to_text(code.retire_reason)}};
  }

  void on_exit(Thread& thread) override {
    const LeafSamples samples = leaf_samples();
    const StoppedWorld world(thread);
    if (file_ == nullptr) return;  // Another thread has halted the VM too.
    const std::string text = report(samples).dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
    const bool is_written = std::fwrite(text.data(), 1, text.size(), file_) == text.size();
    if (std::fclose(std::exchange(file_, nullptr)) != 0 || !is_written)
      fmt::print(stderr, "Cannot write {}: {}\n", flags().ExplainFile, std::strerror(errno));
  }

 private:
  static constexpr int kUnmatched = -1;

  // Its index in methods_. An unloaded method's address may be used again.
  int number_of(const Method& method) {
    const Match merit = match(pattern_, name_for_commands(method));
    if (merit == Match::kNone) return kUnmatched;
    const auto [known, is_new] = numbers_.try_emplace(
        {&method, display_name(method) + display_descriptor(method)}, static_cast<int>(methods_.size()));
    if (is_new) methods_.emplace_back(merit, method_json(method, {}));
    return known->second;
  }

  static Json scopes_json(const CompiledMethod& code, const std::vector<int>& methods) {
    Json list = Json::array();
    for (size_t id = 0; id < code.scopes.size(); ++id) {
      const Scope& scope = code.scopes[id];
      list.push_back({{"name", display_name(*scope.method)},
                      {"method", methods[id]},
                      {"caller", id != 0 ? place_json(code, scope.parent, scope.caller_index) : Json()},
                      {"caller_index", scope.caller_index}});
    }
    return list;
  }

  Json calls_json(const CompilationEvent& event) {
    Json list = Json::array();
    for (const CallDecision& call : event.notes->calls) {
      Json& entry = list.emplace_back(place_json(event.code, call.scope, call.index));
      entry.update({{"callee", callee_text(event.code, call)},
                    {"method", call.callee != nullptr ? number_of(*call.callee) : kUnmatched},
                    {"inlined", call.verdict.is_inlined()},
                    {"reason", verdict_text(call)},
                    {"dispatch", dispatch_text(call)}});
    }
    return list;
  }

  // Only that of the matching methods, and of what is inlined into them.
  Json code_json(const CompilationEvent& event, const std::vector<int>& methods) const {
    const CompiledMethod& code = event.code;
    std::vector<bool> is_wanted;
    for (size_t id = 0; id < code.scopes.size(); ++id)
      is_wanted.push_back(methods[id] != kUnmatched || (id != 0 && is_wanted[code.scopes[id].parent]));
    Json list = Json::array();
    for (const auto& [offset, length, position, label, text, comment] :
         list_code(disassembler_, code, *event.notes)) {
      if (!is_wanted[position.scope]) continue;
      Json& entry = list.emplace_back(place_json(code, position.scope, position.index));
      entry.update({{"index", position.index == CodePosition::kPrologue ? -1 : int64_t{position.index}},
                    {"offset", offset},
                    {"length", length},
                    {"label", label},
                    {"text", text},
                    {"comment", comment}});
    }
    return list;
  }

  Json compilations_json(const LeafSamples& samples) {
    Json list = Json::array();
    for (Json compilation : compilations_ | std::views::values) {
      const uint32_t id = compilation["id"];
      for (Json& instruction : compilation["code"]) {
        // A call's samples lie at its last byte.
        const uint32_t offset = instruction["offset"];
        const auto end = samples.compiled.lower_bound({id, offset + instruction["length"].get<uint32_t>()});
        uint64_t sum = 0;
        for (auto count = samples.compiled.lower_bound({id, offset}); count != end; ++count)
          sum += count->second;
        instruction["samples"] = sum;
      }
      for (const auto& [trap, count] : traps_[id]) compilation["traps"].emplace_back(trap)["count"] = count;
      list.push_back(std::move(compilation));
    }
    return list;
  }

  Json report(const LeafSamples& samples) {
    std::vector<MethodName> loaded;
    for_each_group([&](const ClassGroup& group) {
      group.for_each_class([&](const Class& cls) {
        for (const Method& method : cls.methods) {
          if (method.holder == nullptr) return;  // Its definition failed, or is under way.
          loaded.push_back(name_for_commands(method));
          if (const int number = number_of(method); number != kUnmatched)
            methods_[number].second = method_json(method, samples);
        }
      });
    });

    Json methods = Json::array();
    for (const auto& [merit, method] : methods_)
      methods.emplace_back(method)["exact"] = merit == Match::kExact;
    uint64_t total = 0;
    for (const auto& [place, count] : samples.compiled) total += count;
    for (const auto& [place, count] : samples.interpreted) total += count;
    return {{"pattern", flags().ExplainMethod},
            {"mismatch", methods.empty() ? Json(to_utf8(explain_mismatch(pattern_, loaded))) : Json()},
            {"java_samples", total},
            {"methods", methods},
            {"compilations", compilations_json(samples)}};
  }

  MethodPattern pattern_;
  const Disassembler& disassembler_;
  std::FILE* file_;
  std::map<std::pair<const Method*, std::string>, int> numbers_;
  std::vector<std::pair<Match, Json>> methods_;
  std::map<uint32_t, Json> compilations_;
  std::map<uint32_t, std::map<Json, uint64_t>> traps_;
};

}  // namespace

bool start_explain_method(std::string& error) {
  const std::string_view text = flags().ExplainMethod;
  if (text.empty()) return true;
  MethodPattern pattern;
  if (const std::optional<std::string> wrong = pattern.parse(text)) {
    error = fmt::format("Invalid -XX:ExplainMethod={}: {}", text, *wrong);
    return false;
  }
  const Disassembler* disassembler = Disassembler::open(error);
  if (disassembler == nullptr) return false;
  std::FILE* file = open_probe_file(std::string(flags().ExplainFile), "we", error);
  if (file == nullptr) return false;
  keeps_code_positions = keeps_compilation_notes = true;
  add_observer(*new Explainer(std::move(pattern), *disassembler, file));
  return true;
}

}  // namespace cortado
