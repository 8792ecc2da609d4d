// Makes an ordinary function `R body(Thread&, parameters...)` fit a slot of the interface, whose own
// type supplies the JNI signature:
//
//   table.get_pool_usage = slot<pool_usage>;
#pragma once

#include "jni/entry.h"

namespace cortado::management {

template <auto kBody>
struct SlotFunction {
  template <typename R, typename... Arguments>
  using Pointer = R (*)(JNIEnv*, Arguments...);

  template <typename R, typename... Arguments>
  operator Pointer<R, Arguments...>() const {
    return [](JNIEnv* env, Arguments... arguments) -> R { return enter_vm<kBody>(env, arguments...); };
  }
};

template <auto kBody>
inline constexpr SlotFunction<kBody> slot;

}  // namespace cortado::management
