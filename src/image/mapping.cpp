// Starting from an image.
#include <cstring>

#include "code/code_cache.h"
#include "gc/heap.h"
#include "image/assumptions.h"
#include "image/image.h"
#include "image/image_key.h"
#include "image/resumption.h"
#include "image/saved_vm.h"
#include "interp/interpreter.h"
#include "jdk/launch.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/collection.h"
#include "runtime/observer.h"
#include "runtime/unloading/metaspace_policy.h"
#include "support/flags.h"
#include "support/host.h"
#include "support/image_memory.h"
#include "support/log.h"
#include "support/os.h"

namespace cortado {
namespace {

// The first word is where the library lay when the image was made.
void relocate_library_pointers(const ImageFile& image) {
  std::vector<uintptr_t> words(image.size_of(ImagePart::kLibraryPointers) / sizeof(uintptr_t));
  image.read_into(ImagePart::kLibraryPointers, reinterpret_cast<std::byte*>(words.data()));
  const uintptr_t shift = reinterpret_cast<uintptr_t>(own_library().data()) - words[0];
  for (const uintptr_t address : std::span(words).subspan(1)) {
    const bool is_global = address - words[0] < own_library().size();
    *reinterpret_cast<uintptr_t*>(is_global ? address + shift : address) += shift;
  }
}

std::optional<ImageFile> try_mapping(std::string& refusal) {
  const auto refuse = [&](std::string reason) {
    refusal = std::move(reason);
    return std::nullopt;
  };
  if (std::optional<std::string> reason = find_objection_to_images()) return refuse(std::move(*reason));
  std::optional<ImageFile> image = ImageFile::open(image_path(), image_key(), refusal);
  if (!image) return std::nullopt;
  if (std::optional<std::string> reason =
          find_disagreement(image->read(ImagePart::kAssumptions), launch().options))
    return refuse(std::move(*reason));
  void* objects =
      reserve_memory_at(reinterpret_cast<void*>(kImageObjectsAddress), image->size_of(ImagePart::kObjects));
  if (objects == nullptr) return refuse("its addresses are taken");
  const std::optional<OldContents> old = heap().claim_old(image->size_of(ImagePart::kJavaHeap));
  if (!old) return refuse("the heap is small");

  CHECK(symbol_table_usage().symbols == 0);  // The image replaces the table.
  image->map_at(ImagePart::kJavaHeap, old->objects.data());
  image->read_into(ImagePart::kObjectStarts, old->object_starts.data());
  image->map_at(ImagePart::kObjects, objects);
  image->map_at(ImagePart::kMetaspace, const_cast<std::byte*>(metaspace_range().data()));
  image->read_into(ImagePart::kGlobals, saved_globals().data());
  relocate_library_pointers(*image);
  adopt_mapped_metaspace();
  set_metaspace_threshold();
  return image;
}

}  // namespace

std::optional<std::string> find_objection_to_images() {
  if (is_observed()) return "a probe is to see the whole boot";
  if (flags().Deterministic) return "-XX:+Deterministic is on";
  if (log_enabled(LogTag::kClassLoad) || log_enabled(LogTag::kClassInit) || log_enabled(LogTag::kJniResolve))
    return "a log is to show the whole boot";
  if (is_flag_set(Flag::MaxMetaspaceSize)) return "metaspace is limited";
  if (flags().ReservedCodeCacheSize < CodeCache::kLeastSizeForImage) return "the code cache is small";
  return std::nullopt;
}

std::optional<ImageFile> map_image() {
  if (!flags().UseSharedSpaces || flags().DumpSharedSpaces) return std::nullopt;
  std::string refusal;
  std::optional<ImageFile> image = try_mapping(refusal);
  if (image) {
    log_info(LogTag::kStartupTime, "Mapped the start-up image");
  } else if (flags().RequireSharedSpaces) {
    print_message(stderr, fmt::format("Cortado starts without its image: {}\n", refusal));
  } else {
    log_info(LogTag::kStartupTime, "Starting without the image: {}", refusal);
  }
  return image;
}

void adopt_image_code(const ImageFile& image) {
  CHECK(code_cache->next_stub() == saved_vm.first_handler);
  const CodeAddress handlers =
      code_cache->adopt_stubs(image.size_of(ImagePart::kHandlers), *saved_vm.fault_sites);
  image.map_at(ImagePart::kHandlers, from_low_address<void>(handlers));
  engines.interpreter = saved_vm.interpreter;
  if (flags().CompileThreshold != Flags().CompileThreshold || flags().CompileAtFirstCall ||
      flags().StressOnStackReplacement)
    reset_budgets();
}

Result<void> resume_image(Thread& thread) {
  TRY(enable_reference_processing(thread));
  return resume_class_library(thread);
}

}  // namespace cortado
