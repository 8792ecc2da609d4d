// A method of a loaded class, and the state that the engines keep in it.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "classfile/class_file.h"
#include "object/value.h"
#include "support/symbol.h"

namespace cortado {

class Class;
class CompiledMethod;
class SlotCode;
class Thread;
struct Method;

// Runs a native method. `arguments` has one entry per parameter, the receiver first, and is not a
// root: the invoker makes handles before it does anything else. A throwable is left on the thread.
using NativeInvoker = Value (*)(Thread& thread, Method& method, const Value* arguments);

// The signature-polymorphic methods that the engines implement, one Method per erased signature.
enum class HandleIntrinsic : uint8_t {
  kNone,
  kInvokeBasic,
  kLinkToStatic,
  kLinkToSpecial,
  kLinkToVirtual,
  kLinkToInterface,
};

// The entry of every method until its first call. Set by the interpreter before any class loads.
inline uint32_t first_call_entry = 0;

struct Method {
  static constexpr int32_t kNoVtableIndex = -1;

  // What machine code reads on a call comes first.
  std::atomic<uint32_t> entry{first_call_entry};
  int32_t budget = 0;  // Calls and loop turns left until the tiering policy is asked. Races are benign.
  uint32_t first_instruction = 0;
  uint32_t frame_size = 0;
  std::atomic<int32_t> accessor_offset{
      0};  // If all it does is return a field of its receiver, and it has run.
  std::atomic<NativeInvoker> native_invoker{nullptr};
  std::atomic<SlotCode*> slot_code{nullptr};
  std::atomic<CompiledMethod*> compiled{nullptr};
  std::atomic<void*> native_function{nullptr};   // For the invoker: the JNI function.
  std::atomic<void*> native_interface{nullptr};  // For the invoker: the prepared call interface.

  Class* holder = nullptr;
  const MethodInfo* info = nullptr;  // Null for a handle intrinsic.
  Symbol name;
  Symbol descriptor;
  AccessFlags flags;
  int32_t vtable_index = kNoVtableIndex;  // None if static, private, <init> or declared in an interface.
  uint16_t argument_count = 0;            // With the receiver; a long or double counts once.
  BasicType return_type = BasicType::kVoid;
  HandleIntrinsic handle_intrinsic = HandleIntrinsic::kNone;
  std::atomic<bool> is_overridden{false};  // By any linked class.
  bool has_dependents = false;             // Some compiled code has relied on that.
  uint8_t compilations = 0;
  bool is_hidden = false;  // Left out of stack traces: @Hidden, of a hidden class, or a handle intrinsic.
};

// A method as called through one interface; the key for dispatch in a receiver's LookupCache.
struct InterfaceSelector {
  Class* interface;         // Which the receiver must implement.
  Method* method;           // As resolution found it.
  bool is_special = false;  // Of invokespecial, which runs `method` whatever the receiver's class.
  // What it has selected so far, as a hint for compilers.
  std::atomic<Method*> first_selected{nullptr};
  std::atomic<bool> has_selected_others{false};
};

}  // namespace cortado
