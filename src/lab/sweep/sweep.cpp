// `cortado-lab sweep`: times a program at each point of a grid of JVM options.
#include <nlohmann/json.hpp>
#include <utility>

#include "lab/command.h"
#include "lab/error.h"
#include "lab/files.h"
#include "lab/measure/report.h"
#include "lab/sweep/effects.h"
#include "lab/sweep/views.h"

namespace cortado::lab {
namespace {

// Longer than compare's, since many settings share it.
constexpr double kDefaultBudget = 120;

void add_grid(Json& document, const Grid& grid, const std::vector<Point>& points) {
  for (size_t axis = 0; axis < grid.size(); ++axis) {
    if (!grid[axis].is_swept()) continue;
    Json choices;
    for (const Choice& choice : grid[axis].choices) {
      choices.push_back({{"label", choice.label},
                         {"options", choice.spelling()},
                         {"number", choice.number ? Json(*choice.number) : Json()}});
    }
    document["axes"].push_back({{"name", grid[axis].name}, {"choices", choices}});
    for (size_t i = 0; i < points.size(); ++i) document["settings"][i]["choices"].push_back(points[i][axis]);
  }
}

// Some flags cost the start-up image, which would count against them. Then no point gets it.
void level_start_up(std::vector<Setting>& settings, double time_limit) {
  const auto names_sharing = [](const Setting& setting) {
    return std::ranges::any_of(setting.flags, [](const std::string& flag) {
      return flag.starts_with("-Xshare:") || flag.ends_with("SharedSpaces");
    });
  };
  const auto lacks_image = [&](const Setting& setting) {
    std::vector<std::string> words{setting.launcher};
    words.insert(words.end(), setting.flags.begin(), setting.flags.end());
    words.insert(words.end(), {"-Xshare:on", "-version"});
    return run_process(words, time_limit).errors.find("starts without its image") != std::string::npos;
  };
  if (std::ranges::any_of(settings, names_sharing) || std::ranges::none_of(settings, lacks_image)) return;
  for (Setting& setting : settings) setting.flags.emplace_back("-Xshare:off");
}

class Sweep : public Command {
 public:
  std::string summary() const override {
    return "Time a grid of flags, such as -Xmn8m,64m -XX:+-UseTLAB, or turn off each optimisation";
  }

  std::vector<Option> options() override {
    std::vector<Option> options = plan_.options();
    options.insert(options.begin(), {{"--ablate", "", "Turn off each optimisation in turn", &ablates_},
                                     {"--vary", "\"A | B\"",
                                      "Sweep over any options, as in \"-Xint | -Xcomp\"", &alternatives_},
                                     {"--csv", "FILE", "Also write a row for each point", &csv_file_},
                                     {"--plot", "FILE", "Also write a plot, as SVG", &plot_file_}});
    return options;
  }

  void run(const Program& program, Json& document) override {
    for (const std::string& file : {csv_file_, plot_file_}) {
      if (!file.empty()) check_writable(file);
    }
    const Grid grid = make_grid(program, document);
    const std::vector<Point> points = points_of(grid);
    std::vector<Setting> settings;
    for (const Point& point : points)
      settings.push_back(cortado_setting(label_at(grid, point), options_at(grid, point)));
    level_start_up(settings, program.time_limit);
    Program without_options = program;
    without_options.jvm_options.clear();

    add_measurements(document, measure(without_options, settings, plan_));
    add_grid(document, grid, points);
    // One byte that is not UTF-8 would spoil a whole SVG file, and to_text replaces those.
    document = Json::parse(to_text(document));
    if (!csv_file_.empty()) write_file(csv_file_, sweep_csv(document));
    if (!plot_file_.empty()) write_file(plot_file_, sweep_plot(document));
  }

  std::string text(const Json& document) const override { return sweep_text(document); }
  std::string page(const Json& document) const override { return sweep_page(document); }
  int exit_status(const Json& document) const override { return has_failure(document) ? 1 : 0; }

 private:
  Grid make_grid(const Program& program, Json& document) const {
    Grid grid;
    for (const std::string& option : program.jvm_options) grid.push_back(parse_axis(option));
    for (size_t i = 0; i < alternatives_.size(); ++i) {
      grid.push_back(parse_alternatives(alternatives_[i]));
      if (i > 0) grid.back().name += std::to_string(i + 1);
    }
    check_effects(grid);
    document["left_out"] = Json::array();
    if (ablates_) {
      const Ablation ablation = ablation_of(grid);
      if (!ablation.axis.is_swept()) throw Error("--ablate has no effect here: every optimisation is off");
      grid.push_back(ablation.axis);
      for (const auto& [option, reason] : ablation.left_out)
        document["left_out"].push_back({{"option", option}, {"reason", reason}});
    }
    if (std::ranges::none_of(grid, &Axis::is_swept)) {
      throw Error(
          "nothing is swept; before the program, give a list such as -XX:CompileThreshold=10,1000, "
          "-Xmn8m,64m "
          "or -XX:+-UseTLAB, or --vary, or --ablate");
    }
    return grid;
  }

  Plan plan_{.budget = kDefaultBudget};
  bool ablates_ = false;
  std::vector<std::string> alternatives_;
  std::string csv_file_;
  std::string plot_file_;
};

}  // namespace

std::unique_ptr<Command> make_sweep_command() { return std::make_unique<Sweep>(); }

}  // namespace cortado::lab
