#include "jni/native_call.h"

#include <alloca.h>
#include <ffi.h>

#include <mutex>
#include <unordered_map>
#include <vector>

#include "classfile/descriptor.h"
#include "jni/jvalues.h"
#include "jni/local_frame.h"
#include "jni/native_lookup.h"
#include "jni/references.h"

namespace cortado {
namespace {

ffi_type* ffi_type_of(BasicType type) {
  switch (type) {
    case BasicType::kBoolean: return &ffi_type_uint8;
    case BasicType::kByte: return &ffi_type_sint8;
    case BasicType::kChar: return &ffi_type_uint16;
    case BasicType::kShort: return &ffi_type_sint16;
    case BasicType::kInt: return &ffi_type_sint32;
    case BasicType::kLong: return &ffi_type_sint64;
    case BasicType::kFloat: return &ffi_type_float;
    case BasicType::kDouble: return &ffi_type_double;
    case BasicType::kReference: return &ffi_type_pointer;
    case BasicType::kVoid: return &ffi_type_void;
  }
  UNREACHABLE();
}

// Shared by all methods of one shape, and never freed.
struct CallInterface {
  // The shape starts with the receiver or, for a static method, the class.
  explicit CallInterface(std::string_view shape) : parameter_types{&ffi_type_pointer} {
    for (const char letter : shape.substr(0, shape.size() - 1)) {
      parameter_types.push_back(ffi_type_of(basic_type_of(letter)));
    }
    CHECK(ffi_prep_cif(&cif, FFI_DEFAULT_ABI, parameter_types.size(),
                       ffi_type_of(basic_type_of(shape.back())), parameter_types.data()) == FFI_OK);
  }

  ffi_cif cif{};
  std::vector<ffi_type*> parameter_types;  // The JNIEnv* comes first.
};

ffi_cif* call_interface_for(const Method& method) {
  static std::mutex mutex;
  static auto& interfaces = *new std::unordered_map<std::string, CallInterface>;
  const std::string shape = (method.flags.is_static() ? "L" : "") + erased_shape(method);
  const std::lock_guard lock(mutex);
  return &interfaces.try_emplace(shape, shape).first->second.cif;
}

Result<Value> call_native_function(Thread& thread, Method& method, const Value* arguments) {
  auto* cif = static_cast<ffi_cif*>(method.native_interface.load(std::memory_order_acquire));
  auto* values = static_cast<jvalue*>(alloca(cif->nargs * sizeof(jvalue)));
  auto* addresses = static_cast<void**>(alloca(cif->nargs * sizeof(void*)));

  const LocalFrame frame(thread);
  unsigned next = 0;
  values[next++].j = reinterpret_cast<jlong>(env_of(thread));
  if (method.flags.is_static()) values[next++].l = new_local_reference(thread, method.holder->mirror());
  for (; next < cif->nargs; ++next, ++arguments) {
    const bool is_reference = cif->arg_types[next] == &ffi_type_pointer;
    values[next] =
        is_reference ? jvalue{.l = new_local_reference(thread, arguments->as_ref())} : to_jvalue(*arguments);
  }
  for (unsigned i = 0; i < cif->nargs; ++i) addresses[i] = &values[i];

  TRY(thread.check_stack());
  // RegisterNatives and UnregisterNatives may have changed the function since the last call.
  void* function = TRY(find_native_function(thread, method));
  jvalue result{.j = 0};
  {
    const SafeScope safe(thread);
    ffi_call(cif, reinterpret_cast<void (*)()>(function), &result, addresses);
  }
  if (thread.has_exception()) return Thrown{};
  if (method.return_type == BasicType::kReference) return Value(handle_of(result.l).compressed());
  return to_value(result, method.return_type);
}

Value invoke_jni_method(Thread& thread, Method& method, const Value* arguments) {
  const Result<Value> result = call_native_function(thread, method, arguments);
  return result.ok() ? result.value() : Value();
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
  method.native_interface.store(call_interface_for(method), std::memory_order_release);
  method.native_invoker.store(invoke_jni_method, std::memory_order_release);
  return {};
}

}  // namespace cortado
