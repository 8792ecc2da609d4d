#include "lab/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstring>

#include "lab/error.h"

namespace cortado::lab {
namespace {

constexpr double kSecondsToObeyTerm = 3;
constexpr int kMillisBetweenChecks = 100;
constexpr size_t kMostKeptOutput = 64 << 20;
constexpr int kLinesOfComplaint = 10;
constexpr size_t kBytesOfComplaint = 2000;

volatile std::sig_atomic_t was_interrupted = 0;

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double seconds_of(timeval time) { return time.tv_sec + time.tv_usec / 1e6; }

// A pipe from one of the child's streams into a string.
class Capture {
 public:
  explicit Capture(std::string& text) : text_(text) {
    if (pipe2(ends_, O_CLOEXEC) != 0) throw Error("cannot make a pipe: {}", std::strerror(errno));
    fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }
  Capture(const Capture&) = delete;
  ~Capture() {
    for (const int end : ends_) close(end);
  }

  int read_end() const { return ends_[0]; }
  int write_end() const { return ends_[1]; }

  // Returns whether there was anything to read.
  bool read_some() {
    char buffer[1 << 16];
    const ssize_t size = read(read_end(), buffer, sizeof buffer);
    if (size <= 0) return false;
    text_.append(buffer, size);
    // Endless output must not fill memory; the hash keeps different outputs different.
    if (text_.size() > kMostKeptOutput) {
      const std::string_view head(text_.data(), kMostKeptOutput / 2);
      text_.replace(0, head.size(),
                    fmt::format("[output with hash {:x}]\n", std::hash<std::string_view>()(head)));
    }
    return true;
  }

 private:
  std::string& text_;
  int ends_[2] = {};
};

pid_t spawn(const std::vector<std::string>& words, const Capture& output, const Capture& errors) {
  std::vector<char*> arguments;
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&streams, output.write_end(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, errors.write_end(), STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &streams, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) throw Error("cannot run {}: {}", words[0], std::strerror(error));
  return child;
}

std::string_view last_lines(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('\n') + 1);
  size_t start = text.size();
  for (int lines = 0; start > 0 && text.size() - start < kBytesOfComplaint; --start) {
    if (text[start - 1] == '\n' && ++lines == kLinesOfComplaint) break;
  }
  return text.substr(start);
}

}  // namespace

std::string Run::describe_failure() const {
  if (end == End::kTimedOut) return fmt::format("timed out after {:.1f} s; {}", seconds, advice);
  if (end == End::kInterrupted) return "was interrupted";
  // HotSpot reports a failure to start on standard output.
  const std::string_view complaint = last_lines(errors.empty() ? output : errors);
  return fmt::format("failed with status {}{}{}", status, complaint.empty() ? "" : ":\n", complaint);
}

Run run_process(const std::vector<std::string>& words, double time_limit) {
  Run run;
  Capture output(run.output);
  Capture errors(run.errors);
  run.started = now();
  const pid_t child = spawn(words, output, errors);
  const int exit_notice = syscall(SYS_pidfd_open, child, 0);
  if (exit_notice < 0) {
    const int error = errno;
    kill(-child, SIGKILL);
    throw Error("cannot watch a child: pidfd_open: {}", std::strerror(error));
  }

  double deadline = time_limit > 0 ? run.started + time_limit : INFINITY;
  pollfd watched[] = {
      {exit_notice, POLLIN, 0}, {output.read_end(), POLLIN, 0}, {errors.read_end(), POLLIN, 0}};
  while (poll(watched, std::size(watched), kMillisBetweenChecks) <= 0 || watched[0].revents == 0) {
    output.read_some();
    errors.read_some();
    if (run.end != Run::End::kExited) {
      if (now() > deadline) kill(-child, SIGKILL);
    } else if (interrupted() || now() > deadline) {
      run.end = interrupted() ? Run::End::kInterrupted : Run::End::kTimedOut;
      run.seconds = now() - run.started;
      deadline = now() + kSecondsToObeyTerm;
      kill(-child, SIGTERM);
    }
  }
  if (run.end == Run::End::kExited) run.seconds = now() - run.started;
  close(exit_notice);

  // Until the child is reaped, its number can name no other group.
  kill(-child, SIGKILL);
  int status = 0;
  rusage usage = {};
  wait4(child, &status, 0, &usage);
  while (output.read_some() || errors.read_some()) {
  }
  run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  run.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
  run.peak_bytes = usage.ru_maxrss * uint64_t{1024};
  return run;
}

void catch_interrupts() {
  struct sigaction action = {};
  action.sa_handler = [](int) { was_interrupted = 1; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
}

bool interrupted() { return was_interrupted != 0; }

}  // namespace cortado::lab
