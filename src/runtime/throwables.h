// Raising the throwables that the VM itself makes.
#pragma once

#include <cstdint>
#include <string_view>

#include "object/ref.h"
#include "support/format.h"
#include "support/result.h"

namespace cortado {

class Class;
class Thread;

enum class Throwable : uint8_t {
#define THROWABLE(package, name) k##name,
#include "runtime/throwables.def"
#undef THROWABLE
};

// Each leaves a throwable pending on the thread: the one asked for, or whatever making it threw.
// A default-constructed `message` stands for null.
Thrown raise(Thread& thread, Throwable kind);
Thrown raise(Thread& thread, Throwable kind, std::string_view message, Handle<Object> cause = {});
template <typename... Args>
Thrown raisef(Thread& thread, Throwable kind, fmt::format_string<Args...> format, Args&&... args) {
  return raise(thread, kind, fmt::vformat(format, fmt::make_format_args(args...)));
}

// Initialises the throwables that running code raises and sets errors aside for a full heap. Until
// then, StackOverflowError and OutOfMemoryError end the process with a message. Follows initPhase1.
Result<void> preallocate_errors(Thread& thread);

// These two work with a full stack and a full heap.
Thrown raise_stack_overflow(Thread& thread);
Thrown raise_heap_exhausted(Thread& thread);
// For any other shortage. Runs no Java code.
Thrown raise_out_of_memory(Thread& thread, std::string_view message);

// With the messages that Java programmers know.
Thrown raise_class_cast(Thread& thread, Class& from, Class& to);
Thrown raise_index_out_of_bounds(Thread& thread, int32_t index, int32_t length);

// Never loads or collects.
bool is_instance_of(Ref<Object> throwable, Throwable kind);

}  // namespace cortado
