#include "runtime/heap/allocation.h"

#include <algorithm>
#include <cstring>

#include "gc/heap.h"
#include "runtime/heap/allocation_watcher.h"
#include "runtime/heap/collection.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constinit KnownClass finalizer{"java/lang/ref/Finalizer"};
constinit KnownMethod register_method{finalizer, "register", "(Ljava/lang/Object;)V"};

Ref<Object> begin_object(Thread& thread, std::byte* memory, const Class& cls, size_t size) {
  if (allocation_watcher != nullptr) [[unlikely]]
    allocation_watcher->on_allocated(thread, cls, size);
  auto* object = reinterpret_cast<Object*>(memory);
  object->header().store(Object::fresh_header(cls), std::memory_order_relaxed);
  return object;
}

Thrown raise_negative_size(Thread& thread, int32_t length) {
  return raisef(thread, Throwable::kNegativeArraySizeException, "{}", length);
}

Result<Ref<Array>> new_nested_arrays(Thread& thread, Class& array_class, std::span<const int32_t> lengths) {
  const Ref<Array> array = TRY(new_array(thread, array_class, lengths[0]));
  if (lengths.size() == 1) return array;
  const HandleScope scope(thread);
  const Handle<ObjectArray> outer = thread.root(array.as<ObjectArray>());
  for (int32_t index = 0; index < lengths[0]; ++index) {
    const Ref<Array> inner = TRY(new_nested_arrays(thread, *array_class.component, lengths.subspan(1)));
    outer->store(index, inner.get());
  }
  return outer.get();
}

}  // namespace

Ref<Object> try_allocate_object(Thread& thread, Class& cls, size_t size) {
  if (allocation_watcher != nullptr) [[unlikely]]
    allocation_watcher->before_allocating(thread);
  std::byte* memory = thread.tlab.try_allocate(size);
  if (memory == nullptr) memory = heap().try_allocate(thread.tlab, size);
  return memory != nullptr ? begin_object(thread, memory, cls, size) : nullptr;
}

Ref<Array> try_new_array(Thread& thread, Class& array_class, int32_t length) {
  if (length < 0 || length > ArrayLayout::kMaxLength) return nullptr;
  const Ref<Object> array = try_allocate_object(thread, array_class, array_class.array_size(length));
  if (array) array->field<int32_t>(ArrayLayout::kLength) = length;
  return array.as<Array>();
}

Result<Ref<Object>> allocate_object(Thread& thread, Class& cls, size_t size) {
  if (const Ref<Object> object = try_allocate_object(thread, cls, size)) return object;
  std::byte* memory = collect_and_allocate(thread, size);
  if (memory == nullptr) return raise_heap_exhausted(thread);
  return begin_object(thread, memory, cls, size);
}

Result<Ref<Object>> new_instance(Thread& thread, Class& cls) {
  return allocate_object(thread, cls, cls.instance_size);
}

Result<Ref<Array>> new_array(Thread& thread, Class& array_class, int32_t length) {
  if (length < 0) return raise_negative_size(thread, length);
  if (length > ArrayLayout::kMaxLength)
    return raise_out_of_memory(thread, "Requested array size exceeds VM limit");
  const Ref<Object> array = TRY(allocate_object(thread, array_class, array_class.array_size(length)));
  array->field<int32_t>(ArrayLayout::kLength) = length;
  return array.as<Array>();
}

Result<Ref<Array>> new_primitive_array(Thread& thread, BasicType element, int32_t length) {
  return new_array(thread, primitive_array_class(element), length);
}

Result<Ref<ObjectArray>> new_object_array(Thread& thread, Class& element, int32_t length) {
  Class* array_class = TRY(array_class_of(thread, element));
  return TRY(new_array(thread, *array_class, length)).as<ObjectArray>();
}

Result<Ref<Array>> new_multi_array(Thread& thread, Class& array_class, std::span<const int32_t> lengths) {
  // Even a dimension that an earlier zero makes unreachable must not be negative.
  for (const int32_t length : lengths) {
    if (length < 0) return raise_negative_size(thread, length);
  }
  return new_nested_arrays(thread, array_class, lengths);
}

Result<Ref<ByteArray>> new_byte_array(Thread& thread, std::span<const uint8_t> contents) {
  const auto length = static_cast<int32_t>(std::min<size_t>(contents.size(), INT32_MAX));
  const Ref<ByteArray> array = TRY(new_primitive_array(thread, BasicType::kByte, length)).as<ByteArray>();
  std::ranges::copy(contents, reinterpret_cast<uint8_t*>(array->elements().data()));
  return array;
}

Result<Ref<Object>> clone_object(Thread& thread, Handle<Object> object) {
  Class& cls = *object->cls();
  if (!cls.is_array() && !cls.is_subtype_of(*TRY(known::cloneable.load(thread)))) {
    return raise(thread, Throwable::kCloneNotSupportedException, external_name(cls));
  }
  const size_t size = size_of(object.raw(), cls);
  const Ref<Object> copy = TRY(allocate_object(thread, cls, size));
  constexpr ByteOffset kBody{Header::kSize};
  auto* body = copy->address_of<HeapRef>(kBody);
  std::memcpy(body, object->address_of<HeapRef>(kBody), size - Header::kSize);
  // A large copy may be born in the old generation.
  if (cls.shape != Shape::kPrimitiveArray) dirty_cards(body, (size - Header::kSize) / sizeof(HeapRef));
  if (!cls.has_finalizer) return copy;

  const HandleScope scope(thread);
  const Handle<Object> finalizable = thread.root(copy);
  TRY(register_finalizer(thread, finalizable));
  return finalizable.get();
}

Result<void> register_finalizer(Thread& thread, Handle<Object> object) {
  TRY(register_method.call(thread, {object}));
  return {};
}

}  // namespace cortado
