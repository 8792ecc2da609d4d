// Making an image.
#include <cstring>
#include <vector>

#include "code/code_cache.h"
#include "gc/heap.h"
#include "image/assumptions.h"
#include "image/image.h"
#include "image/image_key.h"
#include "image/jdk_classes.h"
#include "image/late_switches.h"
#include "image/preloading.h"
#include "image/saved_vm.h"
#include "image/warm_up.h"
#include "interp/interpreter.h"
#include "jdk/launch.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "runtime/heap/allocation.h"
#include "runtime/loading/class_groups.h"
#include "runtime/loading/loader_tables.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/java_threads.h"
#include "runtime/threads/signals.h"
#include "runtime/threads/thread.h"
#include "support/flags.h"
#include "support/image_memory.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr size_t kRoomForHandlers = 16 * KiB;
constexpr size_t kRoomForClasses = 1 * KiB;

constinit bool wants_superinstructions = false;

bool is_in_own_library(uintptr_t address) {
  return address - reinterpret_cast<uintptr_t>(own_library().data()) <= own_library().size();
}

// Those of libjava are looked up again at their next call.
void forget_library_functions() {
  for_each_method([](Method& method) {
    if (!is_in_own_library(reinterpret_cast<uintptr_t>(method.native_function.load())))
      method.native_function = nullptr;
  });
}

// The library's address is a random number of 47 bits, which nothing but a pointer comes near.
std::vector<uintptr_t> find_library_pointers(std::initializer_list<std::span<const std::byte>> ranges) {
  std::vector<uintptr_t> found{reinterpret_cast<uintptr_t>(own_library().data())};
  for (const std::span<const std::byte> range : ranges) {
    for (const uintptr_t& word :
         std::span(reinterpret_cast<const uintptr_t*>(range.data()), range.size() / sizeof(uintptr_t))) {
      if (is_in_own_library(word)) found.push_back(reinterpret_cast<uintptr_t>(&word));
    }
  }
  return found;
}

std::optional<std::string> write_image(const std::string& assumptions) {
  const std::string path = image_path();
  const std::string key = image_key();
  code_cache->end_stub_page();
  saved_vm = {engines.interpreter, &code_cache->fault_sites(), first_handler_address()};
  const std::span<const std::byte> objects = saved_objects();
  const std::vector<uintptr_t> pointers =
      find_library_pointers({saved_globals(), objects, metaspace_range()});
  const OldContents old = heap().old_contents();
  return write_image_file(path, {std::as_bytes(std::span(key)), std::as_bytes(std::span(assumptions)),
                                 saved_globals(), std::as_bytes(std::span(pointers)),
                                 std::span(code_cache->writable(saved_vm.first_handler),
                                           code_cache->next_stub() - saved_vm.first_handler),
                                 old.object_starts, old.objects, saved_objects(), metaspace_range()});
}

}  // namespace

bool start_making_image() {
  CHECK(symbol_table_usage().symbols == 0);  // The table would keep memory of this process.
  // Nothing is compiled, no other thread runs, and no signal handler is set.
  mutable_flags().CompileThreshold = INT32_MAX;
  mutable_flags().CompileAtFirstCall = mutable_flags().StressOnStackReplacement = false;
  mutable_flags().ParallelGCThreads = 1;
  // They come at the end, in the order in which programs need them.
  wants_superinstructions = std::exchange(mutable_flags().UseSuperinstructions, false);
  defer_thread_starts();
  reduce_signal_usage();
  load_for_builtin_loaders = load_jdk_class;
  return start_saving_objects();
}

std::optional<std::string> make_image(Thread& thread) {
  if (reinterpret_cast<uintptr_t>(engines.interpreter) - kImageObjectsAddress >= kImageObjectsLimit)
    return "this build of the VM cannot make one";
  if (const std::optional<std::string> reason = find_objection_to_images()) return reason;
  const std::string folder = launch().java_home + "/../image";
  const std::optional<MappedFile> text = MappedFile::open((folder + "/list").c_str());
  std::optional<std::vector<ImageList>> lists =
      text ? parse_image_lists({reinterpret_cast<const char*>(text->bytes().data()), text->bytes().size()})
           : std::nullopt;
  if (!lists || lists->empty()) return fmt::format("cannot read {}/list", folder);

  const char* const failure = "the library has thrown an exception";
  // What most programs use comes first, so that it lies on few pages.
  for (const ImageList& list : *lists) {
    if (!preload(thread, list).ok()) return failure;
    if (&list == lists->data() && !run_warm_up(thread, folder + "/classes").ok()) return failure;
  }
  const std::string assumptions = list_assumptions();
  if (const std::optional<std::string> captured = find_captured_state(assumptions))
    return fmt::format("the library has used {}, which belongs to one process", *captured);
  if (const std::optional<std::string> reason = find_disagreement(assumptions, launch().options))
    return reason;
  forget_late_switches();
  for (const ImageList& list : *lists) {
    if (!prelink(thread, list).ok()) return failure;
  }
  if (!settle_heap(thread).ok()) return failure;

  mutable_flags().UseSuperinstructions = wants_superinstructions;
  for (const ImageList& list : *lists) {
    if (!generate_handlers(thread, list).ok()) return failure;
  }
  for_each_method([](const Method& method) { renew_handlers(method); });
  lists.reset();
  for (const LoaderData* loader : all_loaders()) loader->tables->classes.reserve(kRoomForClasses);
  reserve_handlers(kRoomForHandlers);
  save_main_thread(thread);
  forget_library_functions();
  mutable_flags().CompileThreshold = Flags().CompileThreshold;
  reset_budgets();
  return write_image(assumptions);
}

}  // namespace cortado
