// Making objects from C++. Exhaustion raises OutOfMemoryError.
#pragma once

#include <cstdint>
#include <span>

#include "object/class.h"
#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Heap;
class Thread;

Heap& heap();

// Zeroed memory with a header. It must have its length, if it needs one, before the next safepoint.
Result<Ref<Object>> allocate_object(Thread& thread, Class& cls, size_t size);

// The same, but null where that would collect.
Ref<Object> try_allocate_object(Thread& thread, Class& cls, size_t size);
// Also null if the length is not allowed.
Ref<Array> try_new_array(Thread& thread, Class& array_class, int32_t length);

// Neither initialises the class nor runs a constructor.
Result<Ref<Object>> new_instance(Thread& thread, Class& cls);

// These check the lengths.
Result<Ref<Array>> new_array(Thread& thread, Class& array_class, int32_t length);
Result<Ref<Array>> new_primitive_array(Thread& thread, BasicType element, int32_t length);
Result<Ref<ObjectArray>> new_object_array(Thread& thread, Class& element, int32_t length);
Result<Ref<Array>> new_multi_array(Thread& thread, Class& array_class, std::span<const int32_t> lengths);
Result<Ref<ByteArray>> new_byte_array(Thread& thread, std::span<const uint8_t> contents);

// Object.clone, with its check for Cloneable.
Result<Ref<Object>> clone_object(Thread& thread, Handle<Object> object);
// For an object whose class has a finalizer, once Object.<init> runs.
Result<void> register_finalizer(Thread& thread, Handle<Object> object);

// System.gc().
void collect_fully(Thread& thread);

}  // namespace cortado
