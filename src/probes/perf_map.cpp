// -XX:+PerfMap: names generated code in the file where perf looks for it.
#include <unistd.h>

#include <cstdio>

#include "code/compiled_method.h"
#include "probes/method_names.h"
#include "probes/probes.h"
#include "runtime/observer.h"
#include "support/flags.h"
#include "support/format.h"

namespace cortado {
namespace {

class PerfMap final : public Observer {
 public:
  explicit PerfMap(std::FILE* file) : file_(file) {}

  void on_stub(uint32_t start, uint32_t size, std::string_view name) override {
    fmt::print(file_, "{:x} {:x} {}\n", start, size, name);
    std::fflush(file_);
  }
  void on_compiled(const CompilationEvent& event) override {
    on_stub(event.code.entry(), event.code.code_size, display_name(event.code.method()));
  }

 private:
  std::FILE* file_;
};

}  // namespace

bool start_perf_map(std::string& error) {
  if (!flags().PerfMap) return true;
  const std::string path = fmt::format("/tmp/perf-{}.map", getpid());
  unlink(path.c_str());  // Left by an earlier process with this id.
  std::FILE* file = open_probe_file(path, "wxe", error);
  if (file != nullptr) add_observer(*new PerfMap(file));
  return file != nullptr;
}

}  // namespace cortado
