// The C++ state that a start-up image saves: marked globals, and all that is allocated while it is made.
//
// A marked global may point into the method area, at objects made by `new`, and into the VM's own
// library. It must not point at anything that belongs to one process, such as a thread or a stack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "support/bits.h"

#define SAVED_IN_IMAGE [[gnu::section("cortado_image")]] constinit

namespace cortado {

// A global that is made at its first use, under whatever lock guards it, and never destroyed.
template <typename T>
class Lasting {
 public:
  T& operator*() { return *(object_ != nullptr ? object_ : object_ = new T); }
  T* operator->() { return &**this; }

 private:
  T* object_ = nullptr;
};

std::span<std::byte> saved_globals();

// Far from where Linux puts anything by itself. Saved objects hold these addresses.
inline constexpr uintptr_t kImageObjectsAddress = 128 * GiB;
inline constexpr size_t kImageObjectsLimit = 256 * MiB;
inline constexpr uintptr_t kModuleImageAddress = 132 * GiB;

// From now on allocate_object_memory() hands out the range above. False if something else has it.
[[nodiscard]] bool start_saving_objects();
std::span<std::byte> saved_objects();

// The VM's `new` and `delete`. Null if there is no memory.
enum class Contents : uint8_t { kAny, kZero };
void* allocate_object_memory(size_t size, Contents contents);
void free_object_memory(void* memory);

}  // namespace cortado
