#include "vm/boot.h"

#include "image/image.h"
#include "interp/interpreter.h"
#include "jdk/native_linker.h"
#include "jit/tiering.h"
#include "jni/function_table.h"
#include "jni/native_lookup.h"
#include "object/method_area.h"
#include "probes/crash/crash_handler.h"
#include "probes/probes.h"
#include "runtime/execution/memory_faults.h"
#include "runtime/heap/collection.h"
#include "runtime/loading/loading.h"
#include "runtime/monitoring/thread_dump.h"
#include "runtime/threads/attachment.h"
#include "runtime/threads/signals.h"
#include "runtime/threads/thread.h"
#include "support/host.h"
#include "support/log.h"
#include "support/os.h"
#include "support/symbols.h"
#include "vm/boot_failure.h"
#include "vm/library_boot.h"

namespace cortado {
namespace {

bool open_class_library(std::string& error) {
  const auto& [java_home, options] = launch();
  std::string appended_path;
  for (const std::string& entry : options.boot_class_path_append) {
    appended_path += appended_path.empty() ? entry : ":" + entry;
  }
  if (!open_boot_class_path(java_home, appended_path, error)) return false;
  for (const auto& [module, path] : options.module_patches) patch_boot_module(module, path);
  if (options.enable_preview) accept_preview_classes();
  return open_java_library(java_home, error);
}

// Everything that comes before the first class.
Thread* start_runtime(bool& has_image, std::string& error) {
  if (flags().DumpSharedSpaces && !start_making_image()) {
    error = "Could not reserve the addresses of the start-up image";
    return nullptr;
  }
  if (flags().MaxFDLimit) raise_open_file_limit();
  if (!reserve_method_area(flags().ReservedCodeCacheSize)) {
    error = "Could not reserve the method area in the low 2 GiB; try a smaller -XX:ReservedCodeCacheSize";
    return nullptr;
  }
  if (!create_heap(error) || !open_class_library(error) || !start_probes(error)) return nullptr;
  const std::optional<ImageFile> image = map_image();
  has_image = image.has_value();
  intern_well_known_symbols();
  start_interpreter();
  start_jit();
  if (image) adopt_image_code(*image);
  set_native_linker(jdk_native_linker());
  set_thread_hooks({.attached = give_function_table});
  install_signal_handling();
  install_crash_handler();
  install_memory_fault_handler();
  if (launch().options.reduce_signal_usage) {
    reduce_signal_usage();
  } else {
    handle_quit_signal(print_thread_dump);
  }
  Thread* thread = attach_current_thread();
  if (thread == nullptr) error = "Could not attach the main thread: out of memory";
  return thread;
}

[[noreturn]] void make_image_and_exit(Thread& thread) {
  const std::optional<std::string> failure = make_image(thread);
  if (failure) print_message(stderr, fmt::format("Cortado has made no start-up image: {}\n", *failure));
  if (thread.has_exception()) print_message(stderr, describe_throwable(thread.take_exception()) + '\n');
  exit_process(failure ? 1 : 0);
}

}  // namespace

Thread* boot(Launch launch) {
  record_launch(std::move(launch));
  std::string error;
  bool has_image = false;
  Thread* thread = start_runtime(has_image, error);
  if (thread == nullptr) {
    report_boot_failure(error);
    return nullptr;
  }
  log_info(LogTag::kStartupTime, "Started the runtime");
  if ((has_image ? resume_image : boot_class_library)(*thread).ok()) {
    log_info(LogTag::kStartupTime, "Started the class library");
    if (flags().DumpSharedSpaces) make_image_and_exit(*thread);
    return thread;
  }

  // The library reports a faulty module graph by itself, and throws nothing.
  if (thread->has_exception()) report_boot_failure(describe_throwable(thread->take_exception()));
  thread->become_safe();
  return nullptr;
}

}  // namespace cortado
