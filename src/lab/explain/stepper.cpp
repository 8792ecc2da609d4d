#include "lab/explain/stepper.h"

#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "lab/error.h"
#include "lab/explain/trace.h"
#include "lab/process.h"
#include "lab/terminal.h"

namespace cortado::lab {
namespace {

enum class Action : uint8_t { kForward, kBack, kFirst, kLast, kQuit };

// A terminal sends its cursor keys in one of two ways.
constexpr std::pair<std::string_view, Action> kKeys[] = {
    {"\x1b[C", Action::kForward}, {"\x1b[B", Action::kForward}, {"\x1bOC", Action::kForward},
    {"\x1bOB", Action::kForward}, {" ", Action::kForward},      {"\n", Action::kForward},
    {"n", Action::kForward},      {"j", Action::kForward},      {"\x1b[D", Action::kBack},
    {"\x1b[A", Action::kBack},    {"\x1bOD", Action::kBack},    {"\x1bOA", Action::kBack},
    {"p", Action::kBack},         {"k", Action::kBack},         {"\x1b[H", Action::kFirst},
    {"g", Action::kFirst},        {"\x1b[F", Action::kLast},    {"G", Action::kLast},
    {"q", Action::kQuit},         {"\x03", Action::kQuit},      {"\x04", Action::kQuit}};

// Keys come one by one and unechoed, and the screen is the alternate one.
class FullScreen {
 public:
  FullScreen() {
    if (tcgetattr(STDIN_FILENO, &original_) != 0) throw Error("cannot read the terminal's settings");
    termios raw = original_;
    // Without ISIG, no key can stop the process while the terminal is in this state.
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    show("\x1b[?1049h\x1b[?25l");
  }
  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;
  ~FullScreen() {
    show("\x1b[?25h\x1b[?1049l");
    tcsetattr(STDIN_FILENO, TCSANOW, &original_);
  }

  static void show(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
  }

 private:
  termios original_{};
};

std::string cut_to(const std::string& text, size_t width) {
  const std::string whole = printable(text);
  return count_characters(whole) <= width ? whole : wrap(whole, width - 1).front() + "…";
}

// The part of the listing around the current bytecode.
std::vector<std::string> listing_pane(const Json& method, int bci, size_t width, size_t height) {
  const std::vector<TraceLine> lines = trace_listing(method);
  const auto current = static_cast<size_t>(std::ranges::find(lines, bci, &TraceLine::bci) - lines.begin());
  const size_t first =
      std::min(current - std::min(current, height / 2), lines.size() - std::min(lines.size(), height));
  std::vector<std::string> pane;
  for (size_t i = first; i < std::min(lines.size(), first + height); ++i)
    pane.push_back(cut_to((i == current ? "=> " : "   ") + lines[i].text, width));
  return pane;
}

std::vector<std::string> frame_pane(const StepView& view, size_t width, size_t height) {
  std::vector<std::string> pane = {"Operand stack, top first"};
  for (size_t i = view.stack.size(); i-- > 0;) pane.push_back("  " + view.stack[i]);
  if (!view.outcome.empty()) pane = {"The method " + view.outcome};
  // So that the locals keep their place from step to step.
  pane.resize(std::max<size_t>(pane.size() + 1, 6));
  pane.emplace_back("Local variables");
  for (const std::string& local : view.locals) pane.push_back("  " + local);
  if (pane.size() > height) {
    pane.resize(height);
    pane.back() = "  ...";
  }
  for (std::string& line : pane) line = cut_to(line, width);
  return pane;
}

}  // namespace

bool can_step_interactively() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

std::optional<size_t> step_after_keys(std::string_view keys, size_t step, size_t step_count) {
  while (!keys.empty()) {
    const auto* key =
        std::ranges::find_if(kKeys, [&](const auto& each) { return keys.starts_with(each.first); });
    keys.remove_prefix(key != std::end(kKeys) ? key->first.size() : 1);
    if (key == std::end(kKeys)) continue;
    switch (key->second) {
      case Action::kForward: step = std::min(step + 1, step_count - 1); break;
      case Action::kBack: step -= std::min<size_t>(step, 1); break;
      case Action::kFirst: step = 0; break;
      case Action::kLast: step = step_count - 1; break;
      case Action::kQuit: return std::nullopt;
    }
  }
  return step;
}

std::string step_screen(const Json& document, size_t step, TerminalSize size) {
  constexpr std::string_view kSeparator = " | ";
  const StepView view(document, step);
  const size_t height = std::max<size_t>(size.rows, 5) - 4;
  const size_t room = std::max<size_t>(size.columns, 10) - kSeparator.size();
  const size_t left = std::min<size_t>(room * 3 / 5, 80);
  return cut_to(view.title, size.columns) + "\n\n" +
         side_by_side({listing_pane(document.at("methods").at(view.method), view.bci, left, height),
                       frame_pane(view, room - left, height)},
                      {left, room - left}, kSeparator) +
         "\n" + cut_to("right or n: next   left or p: back   g: first   G: last   q: quit", size.columns);
}

void step_interactively(const Json& document) {
  const FullScreen screen;
  for (std::optional<size_t> step = 0; step && !interrupted();) {
    FullScreen::show("\x1b[H\x1b[J" + step_screen(document, *step, terminal_size()));
    char keys[256];
    const ssize_t count = read(STDIN_FILENO, keys, sizeof keys);
    if (count <= 0) return;
    step = step_after_keys({keys, static_cast<size_t>(count)}, *step, document.at("steps").size());
  }
}

}  // namespace cortado::lab
