#include "image/image_key.h"

#include <elf.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "jdk/launch.h"
#include "object/method_area.h"
#include "runtime/leaves/vectors.h"
#include "runtime/loading/boot_class_path.h"
#include "support/flags.h"
#include "support/format.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker makes these.
extern "C" [[gnu::visibility("hidden")]] std::byte __ehdr_start[], _end[];
// NOLINTEND(bugprone-reserved-identifier)

namespace cortado {
namespace {

// Among them is the build id, a hash of the whole library.
std::string_view own_notes() {
  const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(__ehdr_start);
  std::string_view notes;
  for (const Elf64_Phdr& segment :
       std::span(reinterpret_cast<const Elf64_Phdr*>(__ehdr_start + header.e_phoff), header.e_phnum)) {
    if (segment.p_type == PT_NOTE && segment.p_align == sizeof(Elf64_Word))
      notes = {reinterpret_cast<const char*>(__ehdr_start + segment.p_offset), segment.p_filesz};
  }
  return notes;
}

std::string identity_of(const std::string& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace

std::string image_path() {
  return launch().java_home +
         (flags().UseCompiler ? "/lib/server/mixed.image" : "/lib/server/interpreter.image");
}

std::string image_key() {
  const Flags& set = flags();
  const auto features = {uses_avx2(),
                         uses_avx512(),
                         __builtin_cpu_supports("fma") != 0,
                         __builtin_cpu_supports("popcnt") != 0,
                         __builtin_cpu_supports("bmi2") != 0,
                         __builtin_cpu_supports("pclmul") != 0,
                         set.UseAVX >= 2};
  const auto switches = {set.UseCompiler,
                         set.UseIntrinsics,
                         set.UseSuperinstructions,
                         set.OptimizeSlotCode,
                         set.UseFastAccessorMethods,
                         set.UseInlineCaches,
                         set.CountInstructionPairs,
                         set.BytecodeVerificationLocal};
  return fmt::format("{}\njdk {}\nprocessor {:d}\nflags {:d}\naddresses {} {} {}\n", own_notes(),
                     identity_of(launch().java_home + "/lib/modules"), fmt::join(features, ""),
                     fmt::join(switches, ""), fmt::ptr(metaspace_range().data()),
                     fmt::ptr(code_cache_range().data()), fmt::ptr(module_image_address()));
}

std::span<std::byte> own_library() { return {__ehdr_start, _end}; }

}  // namespace cortado
