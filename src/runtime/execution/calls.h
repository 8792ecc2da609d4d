// Calling Java from C++.
#pragma once

#include <concepts>
#include <initializer_list>
#include <span>

#include "object/method.h"
#include "object/value.h"
#include "support/result.h"

namespace cortado {

// A primitive or a handle. A handle is read at the last moment, so the call's preparation may collect.
class Argument {
 public:
  Argument() = default;
  Argument(std::nullptr_t) {}
  template <typename T>
    requires std::is_arithmetic_v<T>
  Argument(T primitive) : primitive_(primitive) {}
  template <typename T>
  Argument(Handle<T> handle) : cell_(handle.cell()) {}
  static Argument primitive(Value value) { return static_cast<int64_t>(value.bits()); }

  Value read() const { return cell_ != nullptr ? Value(*cell_) : primitive_; }

 private:
  Value primitive_;
  HeapRef* cell_ = nullptr;
};

// Runs exactly this method: no dispatch, and no initialisation of its class, which must be linked.
// There is one argument per parameter, the receiver first. Checks the stack's limit.
Result<Value> call_java(Thread& thread, Method& method, std::span<const Argument> arguments);
inline Result<Value> call_java(Thread& thread, Method& method, std::initializer_list<Argument> arguments) {
  return call_java(thread, method, std::span(arguments.begin(), arguments.size()));
}

}  // namespace cortado
