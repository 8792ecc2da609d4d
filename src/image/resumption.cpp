#include "image/resumption.h"

#include <algorithm>

#include "jdk/launch.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/threads/java_threads.h"
#include "runtime/threads/thread.h"
#include "support/os.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constexpr int32_t kBootedLevel = 4;

constexpr std::string_view kRenewedClasses[] = {"java/lang/System",
                                                "java/lang/VersionProps",
                                                "java/lang/ClassLoader",
                                                "java/io/UnixFileSystem",
                                                "java/nio/charset/Charset",
                                                "java/util/Locale",
                                                "jdk/internal/loader/ClassLoaders",
                                                "jdk/internal/misc/VM",
                                                "jdk/internal/util/StaticProperty",
                                                "jdk/internal/util/SystemProps",
                                                "jdk/internal/util/SystemProps$Raw"};

constinit KnownClass vm{"jdk/internal/misc/VM"};
constinit KnownField<int32_t> init_level{vm, "initLevel"};
constinit KnownField<Object> saved_properties{vm, "savedProps"};
constinit KnownField<bool> aligns_direct_memory{vm, "pageAlignDirectMemory"};
constinit KnownField<Object> context_loader{known::thread, "contextClassLoader"};
constinit KnownClass terminator{"java/lang/Terminator"};
constinit KnownField<Object> termination_handler{terminator, "handler"};
constinit KnownClass charset{"java/nio/charset/Charset"};
constinit KnownField<Object> default_charset{charset, "defaultCharset"};
constinit KnownClass hash_map{"java/util/concurrent/ConcurrentHashMap"};
constinit KnownField<int32_t> processors{hash_map, "NCPU"};
constinit KnownClass thread_group{"java/lang/ThreadGroup"};
constinit KnownField<int32_t> started_threads{thread_group, "nthreads"};
constinit KnownField<int32_t> unstarted_threads{thread_group, "nUnstartedThreads"};
constinit KnownMethod init_phase1{known::system, "initPhase1", "()V"};
constinit KnownField<Object> error_stream{known::system, "err"};
constinit KnownField<Object> first_error_stream{known::system, "initialErrStream"};
constinit KnownField<Object> boot_layer{known::system, "bootLayer"};
constinit KnownMethod get_property{known::system, "getProperty", "(Ljava/lang/String;)Ljava/lang/String;"};
constinit KnownMethod clear_property{known::system, "clearProperty",
                                     "(Ljava/lang/String;)Ljava/lang/String;"};

constinit KnownClass file{"java/io/File"};
constinit KnownField<Object> file_system{file, "fs"};
constinit KnownClass unix_file_system{"java/io/UnixFileSystem"};
constinit KnownMethod construct_file_system{unix_file_system, "<init>", "()V"};

constinit KnownClass locale{"java/util/Locale"};
constinit KnownMethod find_default_locale{locale, "initDefault", "()Ljava/util/Locale;"};
constinit KnownField<Object> default_locale{locale, "defaultLocale"};
constinit KnownField<Object> display_locale{locale, "defaultDisplayLocale"};
constinit KnownField<Object> format_locale{locale, "defaultFormatLocale"};

constinit KnownClass class_loaders{"jdk/internal/loader/ClassLoaders"};
constinit KnownField<Object> application_loader{class_loaders, "APP_LOADER"};
constinit KnownClass builtin_loader{"jdk/internal/loader/BuiltinClassLoader"};
constinit KnownField<Object> loader_class_path{builtin_loader, "ucp"};
constinit KnownClass class_path{"jdk/internal/loader/URLClassPath"};
constinit KnownMethod new_class_path{class_path, "<init>", "(Ljava/lang/String;Z)V"};
constinit KnownClass module_bootstrap{"jdk/internal/module/ModuleBootstrap"};
constinit KnownMethod add_exports_and_opens{module_bootstrap, "addExtraExportsAndOpens",
                                            "(Ljava/lang/ModuleLayer;)Z"};

template <typename T>
void set_static(KnownField<T>& field, typename KnownField<T>::Content value) {
  field.set(field.statics(), value);
}

Handle<Object> get_static(Thread& thread, KnownField<Object>& field) {
  return thread.root(field.get(field.statics()));
}

// No code is compiled yet, so nothing has folded the static final fields.
Result<void> initialize_again(Thread& thread, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const Class* cls = TRY(KnownClass(name).initialize(thread));
    TRY(call_java(thread, *cls->find_method(sym::clinit), {}));
  }
  return {};
}

// The first phase of the boot sets up the properties, the standard streams and the signal handlers.
Result<void> repeat_first_phase(Thread& thread) {
  // These tell libjava where their fields are.
  TRY(initialize_again(thread, {"java/io/FileDescriptor", "java/io/FileInputStream",
                                "java/io/FileOutputStream", "java/io/UnixFileSystem"}));
  set_static(init_level, 0);
  set_static(saved_properties, nullptr);
  set_static(aligns_direct_memory, false);
  set_static(termination_handler, nullptr);
  set_static(default_charset, nullptr);
  set_static(processors, static_cast<int32_t>(processor_count()));
  started_threads.set(main_thread_group().get(), 0);
  unstarted_threads.set(main_thread_group().get(), 1);
  // The signal dispatcher starts in this phase, and would pass the loader on to every handler's thread.
  context_loader.set(decode(thread.java_thread), nullptr);
  TRY(init_phase1.call(thread));
  context_loader.set(decode(thread.java_thread), application_loader.get(application_loader.statics()));
  set_static(init_level, kBootedLevel);
  set_static(first_error_stream, error_stream.get(error_stream.statics()));
  return initialize_again(thread, {"jdk/internal/util/StaticProperty"});
}

Result<void> renew_locale(Thread& thread) {
  const Ref<Object> found = TRY(find_default_locale.call(thread)).as_ref();
  set_static(default_locale, found);
  set_static(display_locale, nullptr);
  set_static(format_locale, nullptr);
  return {};
}

// An empty class path means the working directory, unless a module is run.
Result<void> renew_class_path(Thread& thread) {
  const Handle<String> name = thread.root(TRY(new_string(thread, "java.class.path")));
  Handle<Object> text = thread.root(TRY(get_property.call(thread, {name})).as_ref());
  const std::string* given = launch().options.find_property("java.class.path");
  if (launch().options.find_property("jdk.module.main") != nullptr && (given == nullptr || given->empty()))
    text = nullptr;
  const Ref<Object> path = TRY(new_class_path.construct(thread, {text, false}));
  loader_class_path.set(application_loader.get(application_loader.statics()), path);
  return {};
}

// The library hides the properties that stand for module options.
Result<void> apply_module_options(Thread& thread) {
  TRY(add_exports_and_opens.call(thread, {get_static(thread, boot_layer)}));
  for (const SystemProperty& property : launch().options.properties) {
    if (property.name.starts_with("jdk.module.addmods."))
      TRY(clear_property.call(thread, {thread.root(TRY(new_string(thread, property.name)))}));
  }
  return {};
}

}  // namespace

Result<void> resume_class_library(Thread& thread) {
  const HandleScope scope(thread);
  resume_main_thread(thread);
  TRY(repeat_first_phase(thread));
  TRY(renew_locale(thread));
  TRY(construct_file_system.call(thread, {get_static(thread, file_system)}));
  TRY(renew_class_path(thread));
  TRY(apply_module_options(thread));
  return start_deferred_threads(thread);
}

bool is_renewed_on_resuming(std::string_view class_name) {
  return std::ranges::count(kRenewedClasses, class_name) != 0;
}

}  // namespace cortado
