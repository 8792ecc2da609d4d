#include "jni/native_call.h"

#include "classfile/descriptor.h"
#include "jni/c_calls.h"
#include "jni/jvalues.h"
#include "jni/local_frame.h"
#include "jni/native_lookup.h"
#include "jni/references.h"

namespace cortado {
namespace {

// The cheap form of new_local_reference(), for a frame that has no holes and is known to have room.
uint64_t pass_reference(Thread& thread, HeapRef object) {
  if (object == HeapRef::kNull) return 0;
  *thread.handle_top = object;
  return reinterpret_cast<uintptr_t>(thread.handle_top++);
}

template <typename Call>
[[gnu::flatten]] Value invoke_jni_method(Thread& thread, Method& method, const Value* arguments) {
  auto& interface = *static_cast<CallInterface*>(method.native_interface.load(std::memory_order_acquire));
  const LocalFrame frame(thread);
  LocalFrame::require_room(thread, method.argument_count + 1);

  Call call(env_of(thread));
  const HeapRef subject = method.flags.is_static() ? *method.holder->mirror_cell : arguments++->as_heap_ref();
  call.add_integer(pass_reference(thread, subject));
  for (const BasicType type : interface.parameters) {
    const Value argument = *arguments++;
    if (is_floating_point(type)) {
      call.add_float(argument.bits());
    } else {
      call.add_integer(type == BasicType::kReference ? pass_reference(thread, argument.as_heap_ref())
                                                     : argument.bits());
    }
  }

  if (!thread.check_stack().ok()) return {};
  // RegisterNatives and UnregisterNatives may have changed the function since the last call.
  const Result<void*> function = find_native_function(thread, method);
  if (!function.ok()) return {};
  jvalue result;
  {
    const SafeScope safe(thread);
    result.j = static_cast<jlong>(call.run(function.value(), interface, method.return_type));
  }
  if (thread.has_exception()) return {};
  if (method.return_type == BasicType::kReference) return handle_of(result.l).compressed();
  return to_value(result, method.return_type);
}

NativeInvoker invoker_for(const CallInterface& interface) {
  using InRegisters = DirectCall<CallInterface::kIntegerRegisters>;
  using PartlyOnStack = DirectCall<CallInterface::kIntegerRegisters + 4>;
  if (InRegisters::suits(interface)) return invoke_jni_method<InRegisters>;
  return PartlyOnStack::suits(interface) ? invoke_jni_method<PartlyOnStack> : invoke_jni_method<FfiCall>;
}

}  // namespace

std::string erased_shape(const Method& method) {
  std::string shape = method.flags.is_static() ? "" : "L";
  for (const TypeDescriptor parameter : Parameters(method.descriptor.view())) {
    shape += descriptor_char(parameter.type);
  }
  return shape + descriptor_char(method.return_type);
}

Result<void> link_jni_method(Thread& thread, Method& method) {
  TRY(find_native_function(thread, method));
  CallInterface& interface = CallInterface::of((method.flags.is_static() ? "L" : "") + erased_shape(method));
  method.native_interface.store(&interface, std::memory_order_release);
  method.native_invoker.store(invoker_for(interface), std::memory_order_release);
  return {};
}

}  // namespace cortado
