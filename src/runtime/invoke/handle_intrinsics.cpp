#include "runtime/invoke/handle_intrinsics.h"

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>

#include "classfile/descriptor.h"
#include "object/class.h"
#include "object/loader_data.h"
#include "support/futex_lock.h"
#include "support/image_memory.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constexpr size_t kIntrinsicCount = static_cast<size_t>(HandleIntrinsic::kLinkToInterface) + 1;

constinit FutexLock lock;
SAVED_IN_IMAGE Lasting<std::unordered_map<Symbol, std::array<Method*, kIntrinsicCount>>> by_descriptor;

HandleIntrinsic intrinsic_named(std::string_view name) {
  if (name == "invokeBasic") return HandleIntrinsic::kInvokeBasic;
  if (name == "linkToStatic") return HandleIntrinsic::kLinkToStatic;
  if (name == "linkToSpecial") return HandleIntrinsic::kLinkToSpecial;
  if (name == "linkToVirtual") return HandleIntrinsic::kLinkToVirtual;
  if (name == "linkToInterface") return HandleIntrinsic::kLinkToInterface;
  return HandleIntrinsic::kNone;
}

void append_erased(std::string& descriptor, BasicType type) {
  if (type == BasicType::kReference) {
    descriptor += sym::object_descriptor.view();
  } else {
    descriptor += descriptor_char(computational_type(type));
  }
}

Symbol erase(Symbol descriptor) {
  std::string erased = "(";
  for (const TypeDescriptor parameter : Parameters(descriptor.view())) append_erased(erased, parameter.type);
  erased += ')';
  append_erased(erased, return_type(descriptor.view()).type);
  return Symbol::intern(erased);
}

Method* new_intrinsic(const Method& declared, HandleIntrinsic intrinsic, Symbol erased) {
  auto* method = declared.holder->group->arena().make<Method>();
  method->holder = declared.holder;
  method->name = declared.name;
  method->descriptor = erased;
  // The library's bytecode generator takes a call that is bound directly to be of a final method.
  method->flags.bits = kAccNative | kAccFinal | kAccSynthetic | (declared.flags.bits & kAccStatic);
  method->argument_count = parameter_count(erased.view()) + (declared.flags.is_static() ? 0 : 1);
  method->return_type = return_type(erased.view()).type;
  method->handle_intrinsic = intrinsic;
  method->is_hidden = true;
  return method;
}

}  // namespace

Method* handle_intrinsic_for(const Method& declared, Symbol descriptor) {
  const HandleIntrinsic intrinsic = intrinsic_named(declared.name.view());
  if (intrinsic == HandleIntrinsic::kNone) return nullptr;
  const Symbol erased = erase(descriptor);
  const FutexLock::Guard guard(lock);
  Method*& method = (*by_descriptor)[erased][static_cast<size_t>(intrinsic)];
  if (method == nullptr) method = new_intrinsic(declared, intrinsic, erased);
  return method;
}

void for_each_handle_intrinsic(FunctionRef<void(Method&)> action) {
  const FutexLock::Guard guard(lock);
  for (const auto& [descriptor, methods] : *by_descriptor) {
    for (Method* method : methods) {
      if (method != nullptr) action(*method);
    }
  }
}

}  // namespace cortado
