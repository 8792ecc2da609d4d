// Unsafe's loads, stores, atomic updates and fences. None of them collects, unless it throws.
#include <atomic>
#include <cstring>

#include "jdk/bind_native.h"
#include "jdk/unsafe_address.h"
#include "runtime/execution/memory_faults.h"

namespace cortado {
namespace {

using Self = Ref<Object>;

// How a Java value of type T lies in memory.
template <typename T>
struct Stored {
  using Bits = T;
  static Bits pack(T value) { return value; }
  static T unpack(Bits bits) { return bits; }
  static void after_store(Ref<Object> /*base*/, Bits* /*address*/) {}
};

template <>
struct Stored<bool> : Stored<uint8_t> {
  static bool unpack(Bits bits) { return bits != 0; }
};

template <>
struct Stored<Ref<Object>> {
  using Bits = HeapRef;
  static Bits pack(Ref<Object> value) { return value.compressed(); }
  static Ref<Object> unpack(Bits bits) { return decode(bits); }
  static void after_store(Ref<Object> base, Bits* address) {
    if (base) dirty_card(address);
  }
};

template <typename T>
using Bits = typename Stored<T>::Bits;

// Outside the heap, the address may lie in a mapped file.
template <typename Access>
Result<void> guarded(Thread& thread, Ref<Object> base, Access access) {
  if (!base) return access_native_memory(thread, access);
  access();
  return {};
}

// Plain accesses may be unaligned.
template <typename T>
Result<T> get(Thread& thread, Self /*unsafe*/, Ref<Object> base, int64_t offset) {
  Bits<T> bits{};
  TRY(guarded(thread, base, [&] { std::memcpy(&bits, unsafe_address(base, offset), sizeof bits); }));
  return Stored<T>::unpack(bits);
}

template <typename T>
Result<void> put(Thread& thread, Self /*unsafe*/, Ref<Object> base, int64_t offset, T value) {
  const Bits<T> bits = Stored<T>::pack(value);
  return guarded(thread, base, [&] {
    std::memcpy(unsafe_address(base, offset), &bits, sizeof bits);
    Stored<T>::after_store(base, unsafe_address<Bits<T>>(base, offset));
  });
}

template <typename T>
Result<T> get_volatile(Thread& thread, Self /*unsafe*/, Ref<Object> base, int64_t offset) {
  Bits<T> bits{};
  TRY(guarded(thread, base, [&] { bits = std::atomic_ref(*unsafe_address<Bits<T>>(base, offset)).load(); }));
  return Stored<T>::unpack(bits);
}

template <typename T>
Result<void> put_volatile(Thread& thread, Self /*unsafe*/, Ref<Object> base, int64_t offset, T value) {
  return guarded(thread, base, [&] {
    auto* address = unsafe_address<Bits<T>>(base, offset);
    std::atomic_ref(*address).store(Stored<T>::pack(value));
    Stored<T>::after_store(base, address);
  });
}

template <typename T>
Result<T> compare_and_exchange(Thread& thread, Self /*unsafe*/, Ref<Object> base, int64_t offset, T expected,
                               T desired) {
  Bits<T> witness = Stored<T>::pack(expected);
  TRY(guarded(thread, base, [&] {
    auto* address = unsafe_address<Bits<T>>(base, offset);
    if (std::atomic_ref(*address).compare_exchange_strong(witness, Stored<T>::pack(desired))) {
      Stored<T>::after_store(base, address);
    }
  }));
  return Stored<T>::unpack(witness);
}

template <typename T>
Result<bool> compare_and_set(Thread& thread, Self unsafe, Ref<Object> base, int64_t offset, T expected,
                             T desired) {
  return TRY(compare_and_exchange(thread, unsafe, base, offset, expected, desired)) == expected;
}

Ref<Object> get_uncompressed_object(Thread& /*thread*/, Self /*unsafe*/, int64_t address) {
  return *unsafe_address<Object*>(nullptr, address);
}

template <std::memory_order kOrder>
void fence(Thread& /*thread*/, Self /*unsafe*/) {
  std::atomic_thread_fence(kOrder);
}

}  // namespace

#define ACCESSORS(Name, T)                                            \
  bind_native<get<T>>("get" #Name), bind_native<put<T>>("put" #Name), \
      bind_native<get_volatile<T>>("get" #Name "Volatile"),           \
      bind_native<put_volatile<T>>("put" #Name "Volatile")
#define ATOMIC_UPDATES(Name, T)                           \
  bind_native<compare_and_set<T>>("compareAndSet" #Name), \
      bind_native<compare_and_exchange<T>>("compareAndExchange" #Name)

NativeTable unsafe_access_natives() {
  static constexpr NativeMethod kTable[] = {
      kNothingToRegister,
      ACCESSORS(Boolean, bool),
      ACCESSORS(Byte, int8_t),
      ACCESSORS(Char, uint16_t),
      ACCESSORS(Short, int16_t),
      ACCESSORS(Int, int32_t),
      ACCESSORS(Long, int64_t),
      ACCESSORS(Float, float),
      ACCESSORS(Double, double),
      ACCESSORS(Reference, Ref<Object>),
      ATOMIC_UPDATES(Int, int32_t),
      ATOMIC_UPDATES(Long, int64_t),
      ATOMIC_UPDATES(Reference, Ref<Object>),
      bind_native<get_uncompressed_object>("getUncompressedObject"),
      bind_native<fence<std::memory_order_acquire>>("loadFence"),
      bind_native<fence<std::memory_order_release>>("storeFence"),
      bind_native<fence<std::memory_order_seq_cst>>("fullFence"),
  };
  return kTable;
}

}  // namespace cortado
