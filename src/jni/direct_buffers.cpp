#include "jni/direct_buffers.h"

#include "jni/function_table.h"
#include "runtime/known.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constinit KnownClass buffer_class{"java/nio/Buffer"};
constinit KnownField<int64_t> buffer_address{buffer_class, "address"};
constinit KnownField<int32_t> buffer_capacity{buffer_class, "capacity"};
constinit KnownClass direct_buffer{"sun/nio/ch/DirectBuffer"};
constinit KnownClass direct_byte_buffer{"java/nio/DirectByteBuffer"};
constinit KnownMethod wrap_memory{direct_byte_buffer, "<init>", "(JI)V"};

bool is_direct(Handle<Object> buffer) {
  const Class* direct = direct_buffer.if_loaded();
  return buffer && direct != nullptr && buffer->cls()->is_subtype_of(*direct);
}

void* address_of(Thread& /*thread*/, Handle<Object> buffer) {
  return is_direct(buffer) ? reinterpret_cast<void*>(buffer_address.get(buffer.get())) : nullptr;
}

jlong capacity_of(Thread& /*thread*/, Handle<Object> buffer) {
  return is_direct(buffer) ? buffer_capacity.get(buffer.get()) : -1;
}

}  // namespace

Result<Ref<Object>> new_direct_buffer(Thread& thread, void* address, int64_t capacity) {
  if (capacity < 0 || capacity > INT32_MAX) {
    return raisef(thread, Throwable::kIllegalArgumentException, "No buffer has a capacity of {}", capacity);
  }
  return wrap_memory.construct(thread, {reinterpret_cast<int64_t>(address), static_cast<int32_t>(capacity)});
}

void add_buffer_functions(FunctionTable& table) {
  table.NewDirectByteBuffer = jni_function<new_direct_buffer>;
  table.GetDirectBufferAddress = jni_function<address_of>;
  table.GetDirectBufferCapacity = jni_function<capacity_of>;
}

}  // namespace cortado
