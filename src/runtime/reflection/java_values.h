// Metadata as the arrays and strings that the library's reflection takes.
#pragma once

#include <cstddef>
#include <span>

#include "object/class.h"
#include "object/ref.h"
#include "support/function_ref.h"
#include "support/result.h"

namespace cortado {

class KnownClass;
class Thread;

// An `element`[] filled by `make_element`, which may collect and runs in a HandleScope of its own.
Result<Ref<ObjectArray>> build_array(Thread& thread, KnownClass& element, size_t length,
                                     FunctionRef<Result<Ref<Object>>(size_t)> make_element);

Result<Ref<ObjectArray>> new_class_array(Thread& thread, std::span<Class* const> classes);

// Null for what the class file lacks.
Result<Ref<String>> optional_string(Thread& thread, Symbol text);
Result<Ref<ByteArray>> optional_bytes(Thread& thread, Bytes attribute);

}  // namespace cortado
