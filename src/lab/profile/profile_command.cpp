// cortado-lab profile: runs the program once under the VM's sampler.
#include <csignal>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>

#include "lab/command.h"
#include "lab/profile/flame_graph.h"
#include "lab/profile/report.h"
#include "lab/terminal.h"
#include "support/flags.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

class ProfileCommand final : public Command {
 public:
  std::string summary() const override { return "Find where the time or the allocation goes"; }

  std::vector<Option> options() override {
    return {
        {"--alloc", "", "Sample allocations in place of time", &samples_allocations_},
        {"--interval", "N",
         fmt::format("Microseconds between samples, {} unless given; with --alloc, bytes, {} unless given",
                     kDefaultMicros, kDefaultBytes),
         &interval_},
        {"--top", "N", "Rows in each table", &most_rows_},
        {"--flame", "FILE", "Where the flame graph goes", &flame_file_},
        {"--collapsed", "FILE", "Where the collapsed stacks go", &collapsed_file_},
    };
  }

  void run(const Program& program, Json& document) override {
    const TemporaryFolder folder;
    const std::string file = folder.file("profile.json");
    const Setting setting = cortado_setting("profile", {"-XX:ProfileFile=" + file, interval_flag()});
    check_writable(flame_file_);
    check_writable(collapsed_file_);

    show_progress("Profiling; Ctrl-C stops the program and keeps its profile");
    const Run run = program.run(setting);
    // A program that is stopped writes its profile, unless it has to be killed.
    std::error_code missing;
    const bool has_profile =
        run.status != kKilled && std::filesystem::file_size(file, missing) > 0 && !missing;
    const bool has_failed = run.end == Run::End::kExited && !run.succeeded();
    document["failure"] = document["profile"] = nullptr;
    if (has_failed || run.end == Run::End::kTimedOut) {
      document["failure"] = {{"kind", has_failed ? "failed" : "timed out"},
                             {"message", run.describe_failure()}};
    } else if (!has_profile) {
      document["failure"] = {{"kind", "failed"}, {"message", "ended before the VM could write its profile"}};
    }
    if (has_profile && !has_failed) add_profile(read_profile(file), document);
  }

  std::string text(const Json& document) const override { return profile_text(document, most_rows_); }
  std::string page(const Json& document) const override { return profile_page(document, most_rows_); }
  int exit_status(const Json& document) const override { return document["failure"].is_null() ? 0 : 1; }

 private:
  static constexpr uint32_t kDefaultMicros = Flags().ProfileInterval;
  static constexpr int kDefaultBytes = 256 * 1024;
  static constexpr int kKilled = 128 + SIGKILL;

  // The VM checks the range.
  std::string interval_flag() const {
    if (samples_allocations_)
      return fmt::format("-XX:ProfileAllocationInterval={}", interval_ != 0 ? interval_ : kDefaultBytes);
    return fmt::format("-XX:ProfileInterval={}", interval_ != 0 ? interval_ : kDefaultMicros);
  }

  void add_profile(const Profile& profile, Json& document) const {
    document["profile"] = describe_profile(profile);
    const CollapsedStacks stacks = document["profile"]["stacks"];
    write_file(collapsed_file_, to_lines(stacks));
    write_file(flame_file_, flame_graph(stacks, profile.is_of_allocations).markup() + '\n');
    document["flame_file"] = flame_file_;
    document["collapsed_file"] = collapsed_file_;
  }

  bool samples_allocations_ = false;
  int interval_ = 0;
  int most_rows_ = 10;
  std::string flame_file_ = "profile.svg";
  std::string collapsed_file_ = "profile.collapsed";
};

}  // namespace

std::unique_ptr<Command> make_profile_command() { return std::make_unique<ProfileCommand>(); }

}  // namespace cortado::lab
