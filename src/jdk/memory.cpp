// The library's view of the collector: java.lang.ref, and the memory methods of Runtime.
#include "gc/heap.h"
#include "jdk/bind_native.h"
#include "jni/entry.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/collection.h"
#include "runtime/known.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;

constinit KnownClass reference_class{"java/lang/ref/Reference"};
constinit KnownField<Object> referent_field{reference_class, "referent"};

bool refers_to(Thread& /*thread*/, Handle<Object> reference, Handle<Object> object) {
  return referent_field.get(reference.get()) == object.get();
}

void clear(Thread& /*thread*/, Handle<Object> reference) { referent_field.set(reference.get(), nullptr); }

// The thread must be running, so that no collection is resizing the spaces.
jlong heap_total(size_t SpaceUsage::* measure) {
  const HeapUsage usage = heap().usage();
  return static_cast<jlong>(usage.eden.*measure + usage.survivor.*measure + usage.old.*measure);
}

}  // namespace

NativeTable reference_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<refers_to>("refersTo0"),
                                            bind_native<clear>("clear0")};
  return kTable;
}

JVM_EXPORT jboolean JVM_ReferenceRefersTo(JNIEnv* env, jobject reference, jobject object) {
  return static_cast<jboolean>(enter_vm<refers_to>(env, reference, object));
}

JVM_EXPORT jboolean JVM_PhantomReferenceRefersTo(JNIEnv* env, jobject reference, jobject object) {
  return JVM_ReferenceRefersTo(env, reference, object);
}

JVM_EXPORT void JVM_ReferenceClear(JNIEnv* env, jobject reference) { enter_vm<clear>(env, reference); }

JVM_EXPORT jobject JVM_GetAndClearReferencePendingList(JNIEnv* env) {
  return enter_vm(env, [](Thread&) { return heap().take_pending_references(); });
}

JVM_EXPORT jboolean JVM_HasReferencePendingList(JNIEnv* env) {
  return static_cast<jboolean>(enter_vm(env, [](Thread&) { return heap().has_pending_references(); }));
}

JVM_EXPORT void JVM_WaitForReferencePendingList(JNIEnv* env) { enter_vm<wait_for_pending_references>(env); }

JVM_EXPORT void JVM_GC() { enter_vm(*Thread::current(), collect_fully); }

JVM_EXPORT jlong JVM_TotalMemory() {
  return enter_vm(*Thread::current(), [](Thread&) { return heap_total(&SpaceUsage::committed); });
}

JVM_EXPORT jlong JVM_FreeMemory() {
  return enter_vm(*Thread::current(),
                  [](Thread&) { return heap_total(&SpaceUsage::committed) - heap_total(&SpaceUsage::used); });
}

JVM_EXPORT jlong JVM_MaxMemory() {
  return enter_vm(*Thread::current(), [](Thread&) { return heap_total(&SpaceUsage::limit); });
}

JVM_EXPORT jlong JVM_MaxObjectInspectionAge() {
  return (monotonic_nanos() - last_full_collection_nanos()) / kNanosPerMilli;
}

}  // namespace cortado
