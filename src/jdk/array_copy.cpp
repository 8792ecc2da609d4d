// The exceptions of System.arraycopy. Its arguments are Refs: nothing collects before the copy has failed.
#include "jdk/bind_native.h"
#include "jni/entry.h"
#include "runtime/leaves/copy_array.h"
#include "runtime/loading/loading.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

std::string_view element_name(const Class& array) {
  return array.shape == Shape::kObjectArray ? "object array" : java_name(array.component->primitive_type);
}

[[gnu::cold]] Thrown raise_unlike_types(Thread& thread, const Class& source, const Class& target) {
  constexpr Throwable kKind = Throwable::kArrayStoreException;
  if (!source.is_array()) {
    return raisef(thread, kKind, "arraycopy: source type {} is not an array", external_name(source));
  }
  if (!target.is_array()) {
    return raisef(thread, kKind, "arraycopy: destination type {} is not an array", external_name(target));
  }
  return raisef(thread, kKind, "arraycopy: type mismatch: can not copy {}[] into {}[]", element_name(source),
                element_name(target));
}

[[gnu::cold]] Thrown raise_bad_range(Thread& thread, Ref<Array> source, int32_t from, Ref<Array> target,
                                     int32_t to, int32_t count) {
  constexpr Throwable kKind = Throwable::kArrayIndexOutOfBoundsException;
  const auto out_of_bounds = [&](std::string_view which, int64_t index, Ref<Array> array) {
    return raisef(thread, kKind, "arraycopy: {} index {} out of bounds for {}[{}]", which, index,
                  element_name(*array->cls()), array->length());
  };
  if (from < 0) return out_of_bounds("source", from, source);
  if (to < 0) return out_of_bounds("destination", to, target);
  if (count < 0) return raisef(thread, kKind, "arraycopy: length {} is negative", count);
  if (from > source->length() - count) return out_of_bounds("last source", int64_t{from} + count, source);
  return out_of_bounds("last destination", int64_t{to} + count, target);
}

[[gnu::cold]] Thrown raise_bad_element(Thread& thread, const Class& source, const Class& target) {
  constexpr Throwable kKind = Throwable::kArrayStoreException;
  if (!target.is_subtype_of(source)) {
    return raisef(thread, kKind, "arraycopy: type mismatch: can not copy {}[] into {}[]",
                  external_name(source), external_name(target));
  }
  return raisef(thread, kKind,
                "arraycopy: element type mismatch: can not cast one of the elements of {}[] to the type of "
                "the destination array, {}",
                external_name(source), external_name(target));
}

Result<void> array_copy(Thread& thread, Ref<Array> source, int32_t from, Ref<Array> target, int32_t to,
                        int32_t count) {
  if (!source || !target) return raise(thread, Throwable::kNullPointerException);
  const Class& source_class = *source->cls();
  const Class& target_class = *target->cls();
  switch (copy_array<kSse2>(source.get(), from, target.get(), to, count)) {
    case CopyOutcome::kCopied: break;
    case CopyOutcome::kUnlikeTypes: return raise_unlike_types(thread, source_class, target_class);
    case CopyOutcome::kBadRange: return raise_bad_range(thread, source, from, target, to, count);
    case CopyOutcome::kBadElement:
      return raise_bad_element(thread, *source_class.component, *target_class.component);
  }
  return {};
}

}  // namespace

NativeTable array_copy_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<array_copy>("arraycopy")};
  return kTable;
}

JVM_EXPORT void JVM_ArrayCopy(JNIEnv* env, jclass /*system*/, jobject source, jint from, jobject target,
                              jint to, jint count) {
  enter_vm(env, [&](Thread& thread) {
    return array_copy(thread, handle_of<Array>(source).get(), from, handle_of<Array>(target).get(), to,
                      count);
  });
}

}  // namespace cortado
