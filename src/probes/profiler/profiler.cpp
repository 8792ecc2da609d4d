// -XX:ProfileFile: starts a sampler, and writes its profile at exit.
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "code/compiled_method.h"
#include "code/frame_shapes.h"
#include "object/method_area.h"
#include "probes/probes.h"
#include "probes/profiler/sampler.h"
#include "probes/profiler/sampling_clock.h"
#include "runtime/observer.h"
#include "support/check.h"
#include "support/flags.h"
#include "support/format.h"

namespace cortado {
namespace {

constinit Profile* the_profile = nullptr;

class Profiler final : public Observer {
 public:
  explicit Profiler(std::FILE* file) : file_(file) {}

  void on_freed(const CompiledMethod& code) override {
    frame_shapes->set(code.entry(), code.code_size, FrameShape::kNone);
  }
  void on_unloading() override { the_profile->name_unreached(); }
  // Several threads may halt at once.
  void on_exit(Thread& /*thread*/) override {
    std::call_once(is_written_, [this] { write(); });
  }

 private:
  void write() {
    const auto bytes = static_cast<int64_t>(flags().ProfileAllocationInterval);
    the_profile->write_json(file_, {bytes != 0 ? "bytes" : "nanoseconds",
                                    bytes != 0 ? bytes : real_interval_nanos(), process_cpu_nanos()});
    if (std::ferror(file_) != 0 || std::fclose(file_) != 0)
      fmt::print(stderr, "Cannot write {}: {}\n", flags().ProfileFile, std::strerror(errno));
  }

  std::FILE* file_;
  std::once_flag is_written_;
};

void keep_frame_shapes() {
  const std::span<std::byte> code = code_cache_range();
  auto* shapes = static_cast<FrameShape*>(std::calloc(code.size(), sizeof(FrameShape)));
  CHECK(shapes != nullptr);
  frame_shapes = new FrameShapes(low_address(code.data()), {shapes, code.size()});
}

}  // namespace

bool start_profiler(std::string& error) {
  const uint64_t mean_bytes = flags().ProfileAllocationInterval;
  if (flags().ProfileFile.empty()) {
    if (mean_bytes != 0) error = "-XX:ProfileAllocationInterval needs -XX:ProfileFile";
    return mean_bytes == 0;
  }
  std::FILE* file = open_probe_file(std::string(flags().ProfileFile), "we", error);
  if (file == nullptr) return false;
  keeps_code_positions = true;
  keep_frame_shapes();
  the_profile = new Profile;
  add_observer(*new Profiler(file));
  if (mean_bytes != 0) {
    start_allocation_sampling(*the_profile, mean_bytes);
  } else {
    start_time_sampling(*the_profile, int64_t{flags().ProfileInterval} * 1000);
  }
  return true;
}

LeafSamples leaf_samples() { return the_profile != nullptr ? the_profile->leaf_samples() : LeafSamples{}; }

}  // namespace cortado
