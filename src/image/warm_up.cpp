#include "image/warm_up.h"

#include <dirent.h>

#include <memory>

#include "gc/heap.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/os.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constinit KnownClass secure_loader{"java/security/SecureClassLoader"};
constinit KnownMethod new_loader{secure_loader, "<init>", "(Ljava/lang/ClassLoader;)V"};
constinit KnownClass reference{"java/lang/ref/Reference"};
constinit KnownMethod process_pending{reference, "processPendingReferences", "()V"};
constinit KnownClass cleaner_factory{"jdk/internal/ref/CleanerFactory"};
constinit KnownMethod common_cleaner{cleaner_factory, "cleaner", "()Ljava/lang/ref/Cleaner;"};
constinit KnownClass cleaner{"java/lang/ref/Cleaner"};
constinit KnownField<Object> cleaner_state{cleaner, "impl"};
constinit KnownClass cleaner_impl{"jdk/internal/ref/CleanerImpl"};
constinit KnownField<Object> cleaner_queue{cleaner_impl, "queue"};
constinit KnownClass queue{"java/lang/ref/ReferenceQueue"};
constinit KnownMethod poll_queue{queue, "poll", "()Ljava/lang/ref/Reference;"};
constinit KnownClass cleanable{"jdk/internal/ref/PhantomCleanable"};
constinit KnownMethod clean{cleanable, "clean", "()V"};
constinit KnownClass type_set{"java/lang/invoke/MethodType$ConcurrentWeakInternSet"};
constinit KnownMethod drop_stale_types{type_set, "expungeStaleElements", "()V"};
constinit KnownClass method_type{"java/lang/invoke/MethodType"};
constinit KnownField<Object> interned_types{method_type, "internTable"};

class NothingIsYoung final : public RootVisitor {
 public:
  void visit(HeapRef* /*slot*/) override {}
  bool is_young(HeapRef /*ref*/) const override { return false; }
};

Result<void> define_file(Thread& thread, LoaderData& loader, const char* path) {
  const std::optional<MappedFile> file = MappedFile::open(path);
  if (!file) return raisef(thread, Throwable::kNoClassDefFoundError, "cannot read {}", path);
  ClassDefinition definition;
  definition.bytes = file->bytes();
  TRY(define_class(thread, loader, definition));
  return {};
}

Result<void> run_cleaners(Thread& thread) {
  const Ref<Object> common = TRY(common_cleaner.call(thread)).as_ref();
  const Handle<Object> waiting = thread.root(cleaner_queue.get(cleaner_state.get(common)));
  while (const Ref<Object> next = TRY(poll_queue.call(thread, {waiting})).as_ref()) {
    const HandleScope scope(thread);
    TRY(clean.call(thread, {thread.root(next)}));
  }
  return {};
}

}  // namespace

Result<void> run_warm_up(Thread& thread, const std::string& folder) {
  const HandleScope scope(thread);
  const Handle<Object> java_loader = thread.root(TRY(new_loader.construct(thread, {nullptr})));
  LoaderData& loader = loader_data_of(java_loader.get());
  const std::unique_ptr<DIR, int (*)(DIR*)> files(opendir(folder.c_str()), closedir);
  while (const dirent* file =
             files ? readdir(files.get()) : nullptr) {  // NOLINT(concurrency-mt-unsafe): its own.
    if (std::string_view(file->d_name).starts_with("WarmUp"))
      TRY(define_file(thread, loader, (folder + '/' + file->d_name).c_str()));
  }
  return initialize(thread, *TRY(load_class(thread, loader, Symbol::intern("WarmUp"))));
}

Result<void> settle_heap(Thread& thread) {
  for (collect_fully(thread); heap().has_pending_references(); collect_fully(thread)) {
    const HandleScope scope(thread);
    TRY(process_pending.call(thread));
    TRY(run_cleaners(thread));
    TRY(drop_stale_types.call(thread, {thread.root(interned_types.get(interned_types.statics()))}));
  }
  // Or else every process's first young collection would write to each group, to take it off the list.
  NothingIsYoung visitor;
  visit_loader_roots(visitor, Collection::kYoung);
  return {};
}

}  // namespace cortado
