#include "runtime/execution/calls.h"

#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "runtime/threads/thread.h"

namespace cortado {

Result<Value> call_java(Thread& thread, Method& method, std::span<const Argument> arguments) {
  DCHECK(!thread.has_exception() && arguments.size() == method.argument_count);
  TRY(thread.check_stack());
  for (size_t i = 0; i < arguments.size(); ++i) thread.arguments[i] = arguments[i].read();
  const auto stub = reinterpret_cast<uint64_t (*)(Thread*, Method*)>(uintptr_t{engines.stubs.call_java});
  const uint64_t result = stub(&thread, &method);
  if (thread.has_exception()) return Thrown{};
  return Value::from_bits(result);
}

}  // namespace cortado
