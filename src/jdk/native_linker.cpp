#include "jdk/native_linker.h"

#include "jdk/bind_native.h"
#include "jni/native_call.h"
#include "object/loader_data.h"

namespace cortado {
namespace {

struct ClassNatives {
  std::string_view class_name;
  NativeTable (*table)();
};

constexpr ClassNatives kVmNatives[] = {
#define NATIVES(class_name, table) {class_name, table},
#include "jdk/natives.def"
#undef NATIVES
};

NativeInvoker find_vm_native(const Method& method) {
  if (!method.holder->loader->is_boot()) return nullptr;
  for (const ClassNatives& natives : kVmNatives) {
    if (natives.class_name != method.holder->name.view()) continue;
    for (const NativeMethod& native : natives.table()) {
      if (native.name == method.name.view() && native.shape == erased_shape(method)) return native.invoker;
    }
  }
  return nullptr;
}

class JdkNativeLinker final : public NativeLinker {
 public:
  Result<void> link(Thread& thread, Method& method) override {
    const NativeInvoker invoker = find_vm_native(method);
    if (invoker == nullptr) return link_jni_method(thread, method);
    method.native_invoker.store(invoker, std::memory_order_release);
    return {};
  }
};

constinit JdkNativeLinker linker;

}  // namespace

NativeLinker& jdk_native_linker() { return linker; }

}  // namespace cortado
