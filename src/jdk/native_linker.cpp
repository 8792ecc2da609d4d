#include "jdk/native_linker.h"

#include "jdk/bind_native.h"
#include "jni/native_call.h"
#include "object/loader_data.h"
#include "runtime/throwables.h"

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

// Parts of the JDK whose native methods only HotSpot has.
struct MissingFeature {
  std::string_view class_prefix;
  std::string_view name;
};

constexpr MissingFeature kMissingFeatures[] = {
    {"jdk/internal/foreign/abi/", "the foreign linker"},
    {"jdk/internal/invoke/NativeEntryPoint", "the foreign linker"},
    {"jdk/jfr/internal/", "Flight Recorder"},
    {"jdk/vm/ci/", "JVMCI"},
    {"sun/instrument/", "instrumentation"},
};

Result<void> link_library_native(Thread& thread, Method& method) {
  for (const auto& [class_prefix, name] : kMissingFeatures) {
    if (method.holder->loader->is_boot() && method.holder->name.view().starts_with(class_prefix)) {
      return raisef(thread, Throwable::kUnsupportedOperationException, "Cortado does not support {}", name);
    }
  }
  return link_jni_method(thread, method);
}

class JdkNativeLinker final : public NativeLinker {
 public:
  Result<void> link(Thread& thread, Method& method) override {
    const NativeInvoker invoker = find_vm_native(method);
    if (invoker == nullptr) return link_library_native(thread, method);
    method.native_invoker.store(invoker, std::memory_order_release);
    return {};
  }
};

constinit JdkNativeLinker linker;

}  // namespace

NativeLinker& jdk_native_linker() { return linker; }

}  // namespace cortado
