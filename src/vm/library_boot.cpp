#include "vm/library_boot.h"

#include <initializer_list>

#include "runtime/heap/collection.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/java_threads.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/log.h"
#include "support/os.h"

namespace cortado {
namespace {

constinit KnownClass unsafe_constants{"jdk/internal/misc/UnsafeConstants"};
constinit KnownField<int32_t> address_size{unsafe_constants, "ADDRESS_SIZE0"};
constinit KnownField<int32_t> memory_page_size{unsafe_constants, "PAGE_SIZE"};
constinit KnownField<bool> unaligned_access{unsafe_constants, "UNALIGNED_ACCESS"};

constinit KnownMethod init_phase1{known::system, "initPhase1", "()V"};
constinit KnownMethod init_phase2{known::system, "initPhase2", "(ZZ)I"};
constinit KnownMethod init_phase3{known::system, "initPhase3", "()V"};

Result<void> initialize_in_order(Thread& thread, std::initializer_list<const char*> names) {
  for (const char* name : names) TRY(KnownClass(name).initialize(thread));
  return {};
}

// The initialiser stores zeroes, which are right for the byte order and for cache-line flushing.
Result<void> describe_machine_to_unsafe(Thread& thread) {
  const Ref<Object> statics = TRY(unsafe_constants.initialize(thread))->mirror();
  address_size.set(statics, sizeof(void*));
  memory_page_size.set(statics, static_cast<int32_t>(page_size()));
  unaligned_access.set(statics, true);
  return {};
}

Result<void> start_core_classes(Thread& thread) {
  TRY(load_primordial_classes(thread));
  TRY(initialize_in_order(thread, {"java/lang/String", "java/lang/System", "java/lang/Class"}));
  TRY(create_main_java_thread(thread));
  TRY(initialize_in_order(thread, {"java/lang/Module"}));
  TRY(describe_machine_to_unsafe(thread));
  TRY(enable_reference_processing(thread));
  // Finalizer starts the two threads that process references.
  return initialize_in_order(thread, {"java/lang/reflect/Method", "java/lang/ref/Finalizer"});
}

// Their initialisers form a cycle, which two threads entering at different points would deadlock in.
Result<void> start_method_handles(Thread& thread) {
  return initialize_in_order(thread, {"java/lang/invoke/MethodHandle", "java/lang/invoke/ResolvedMethodName",
                                      "java/lang/invoke/MemberName", "java/lang/invoke/MethodHandleNatives"});
}

Result<void> start_module_system(Thread& thread) {
  constexpr bool kPrintsToStandardError = true;
  const bool prints_stack_trace = log_enabled(LogTag::kExceptions);
  if (TRY(init_phase2.call(thread, {kPrintsToStandardError, prints_stack_trace})).as_int() != 0)
    return Thrown{};
  return {};
}

}  // namespace

Result<void> boot_class_library(Thread& thread) {
  const HandleScope scope(thread);
  TRY(start_core_classes(thread));
  log_info(LogTag::kStartupTime, "Initialised the core classes");
  TRY(init_phase1.call(thread));
  TRY(preallocate_errors(thread));
  TRY(start_method_handles(thread));
  log_info(LogTag::kStartupTime, "Set up the properties and the standard streams");
  TRY(start_module_system(thread));
  log_info(LogTag::kStartupTime, "Built the module graph");
  TRY(init_phase3.call(thread));
  log_info(LogTag::kStartupTime, "Made the system class loader");
  return {};
}

}  // namespace cortado
