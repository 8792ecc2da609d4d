// cortado-lab explain: what the VM has made of a method, or with --trace, its steps.
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>

#include "lab/command.h"
#include "lab/error.h"
#include "lab/explain/explanation.h"
#include "lab/explain/stepper.h"
#include "lab/explain/trace.h"
#include "lab/explain/views.h"
#include "lab/profile/profile.h"
#include "lab/terminal.h"
#include "support/compile_commands.h"

namespace cortado::lab {
namespace {

bool has_contents(const std::string& path) {
  return std::filesystem::exists(path) && !std::filesystem::is_empty(path);
}

class Explain final : public Command {
 public:
  std::string summary() const override {
    return "Show a method's source, bytecode, slot code and machine code, or step it";
  }

  std::vector<Option> options() override {
    return {
        {"pattern", "",
         "Class.method or Class::method; * may start or end a name, and a descriptor may follow", &pattern_},
        {"--source-path", "FOLDERS", "Where else to look for sources", &source_paths_},
        {"--compilation", "ID", "List this compilation's code, and not the most sampled", &compilation_},
        {"--methods", "COUNT", "The most methods to list", &most_methods_},
        {"--width", "COLUMNS", "Lay out for this width, and not the terminal's", &width_},
        {"--trace", "", "Step through the bytecode, with its local variables and operand stack", &traces_},
        {"--steps", "COUNT", "The most bytecodes that --trace records", &most_steps_}};
  }

  void run(const Program& program, Json& document) override {
    MethodPattern pattern;
    if (const std::optional<std::string> problem = pattern.parse(pattern_))
      throw Error("'{}' is not a method: {}", pattern_, *problem);
    if (most_steps_ < 1) throw Error("--steps must be at least 1");
    if (traces_ && compilation_ != 0)
      throw Error("--trace runs in the interpreter, so it takes no --compilation");
    const SourceFinder sources(program, source_paths_);
    document["pattern"] = pattern_;
    if (traces_) return trace(program, sources, pattern, document);

    const TemporaryFolder folder;
    document["methods"] =
        observe(program, sources, folder, {"-XX:ProfileFile=" + folder.file("profile.json"), kFineSampling},
                document);
    if (!choose_shown_code(document["methods"], compilation_) && compilation_ != 0 &&
        has_succeeded(document)) {
      throw Error(
          "compilation {} of this run has no code of {}; give -XX:+Deterministic to both runs, so that they "
          "number alike",
          compilation_, pattern_);
    }
  }

  std::string text(const Json& document) const override {
    if (!traces_)
      return explanation_text(document, width_ != 0 ? width_ : terminal_size().columns, most_methods_);
    if (document.at("steps").empty() || !can_step_interactively()) return trace_text(document);
    step_interactively(document);
    std::string notes;
    for (const std::string& note : trace_notes(document)) notes += printable_lines(note) + "\n";
    return notes;
  }

  std::string page(const Json& document) const override {
    return traces_ ? trace_page(document) : explanation_page(document, most_methods_);
  }

  int exit_status(const Json& document) const override { return document.at("failure").is_null() ? 0 : 1; }

 private:
  static bool has_succeeded(const Json& document) {
    return document.at("failure").is_null() && !interrupted();
  }

  // Runs the program once, notes its failure, and returns the methods that the pattern means.
  Json observe(const Program& program, const SourceFinder& sources, const TemporaryFolder& folder,
               std::vector<std::string> flags, Json& document) const {
    const std::string file = folder.file("explain.json");
    flags.insert(flags.end(), {"-XX:ExplainMethod=" + pattern_, "-XX:ExplainFile=" + file});
    show_progress("Running the program");
    const Run run = program.run(cortado_setting("explain", std::move(flags)));
    document["failure"] = nullptr;
    document["java_samples"] = 0;
    if (!run.succeeded() && run.end != Run::End::kInterrupted)
      document["failure"] = {{"kind", run.end == Run::End::kTimedOut ? "timed out" : "failed"},
                             {"message", run.describe_failure()}};
    if (!has_contents(file)) {
      if (has_succeeded(document)) throw Error("the program ended without letting the VM write its report");
      return Json::array();
    }
    const Json report = read_json(file);
    if (report.at("methods").empty() && has_succeeded(document))
      throw Error("{} matches no method: {}", pattern_, report.at("mismatch").get<std::string>());
    document["java_samples"] = report.at("java_samples");
    return explain_methods(report, sources);
  }

  Json record_steps(const Program& program, const SourceFinder& sources, const std::string& traced,
                    Json& document) const {
    const TemporaryFolder folder;
    const std::string file = folder.file("steps.json");
    Json methods = observe(program, sources, folder,
                           {"-XX:TraceMethod=" + traced, "-XX:TraceMethodFile=" + file,
                            fmt::format("-XX:TraceMethodSteps={}", most_steps_)},
                           document);
    add_trace(document, has_contents(file) ? read_file(file) : "", methods);
    document.erase("java_samples");
    return methods;
  }

  void trace(const Program& program, const SourceFinder& sources, const MethodPattern& pattern,
             Json& document) const {
    const Json methods = record_steps(program, sources, pattern_, document);
    if (!document["steps"].empty() || interrupted()) return;
    // The VM steps a class only by its full name, which the first run has now shown.
    if (!methods.empty() && methods[0].at("kind") == "bytecode" && !methods[0].at("slot_code").empty()) {
      const std::string name = methods[0].at("name");
      record_steps(program, sources, name.substr(0, name.rfind('.') + 1) + pattern.name + pattern.descriptor,
                   document);
    }
    if (document["steps"].empty() && has_succeeded(document))
      throw Error("{} has no steps, since the program ran none of its bytecode", pattern_);
  }

  std::string pattern_;
  std::vector<std::string> source_paths_;
  int compilation_ = 0;
  int most_methods_ = 3;
  int width_ = 0;
  bool traces_ = false;
  int most_steps_ = 1000;
};

}  // namespace

std::unique_ptr<Command> make_explain_command() { return std::make_unique<Explain>(); }

}  // namespace cortado::lab
