#include "runtime/traces/callers.h"

#include <vector>

#include "runtime/execution/stack_walk.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/loading/mirrors.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

// Recognised by name, because asking for a class that is not loaded would cost a lookup each time.
bool extends(const Class& cls, Symbol boot_class) {
  for (const Class* ancestor = &cls; ancestor != nullptr; ancestor = ancestor->super) {
    if (ancestor->name == boot_class && !class_loader_of(*ancestor)) return true;
  }
  return false;
}

bool is_annotated(const Method& method, VmAnnotation annotation) {
  return method.info != nullptr && method.info->vm_annotations.has(annotation);
}

// Method.invoke, its accessors and the adapters of method handles only pass a call on.
bool is_call_plumbing(const Method& method) {
  return method.handle_intrinsic != HandleIntrinsic::kNone ||
         is_annotated(method, VmAnnotation::kLambdaFormCompiled) ||
         (method.name == sym::invoke && method.holder->name == sym::java_lang_reflect_Method) ||
         extends(*method.holder, sym::jdk_internal_reflect_MethodAccessorImpl);
}

}  // namespace

Result<Class*> caller_class(Thread& thread) {
  int depth = 0;
  bool is_sensitive = true;
  Class* caller = nullptr;
  for_each_java_frame(thread, [&](const JavaFrame& frame) {
    if (depth == 1) is_sensitive = is_annotated(*frame.method, VmAnnotation::kCallerSensitive);
    if (depth++ > 1 && !is_call_plumbing(*frame.method)) caller = frame.method->holder;
    return caller == nullptr;
  });
  if (!is_sensitive)
    return raise(thread, Throwable::kInternalError, "CallerSensitive annotation expected at frame 1");
  return caller;
}

Result<Ref<ObjectArray>> class_context(Thread& thread) {
  std::vector<Class*> classes;
  for_each_java_frame(thread, [&](const JavaFrame& frame) {
    if (!frame.method->flags.is_native() && !is_call_plumbing(*frame.method))
      classes.push_back(frame.method->holder);
    return true;
  });
  const auto count = static_cast<int32_t>(classes.size());
  const Ref<ObjectArray> mirrors = TRY(new_object_array(thread, *known::class_.if_loaded(), count));
  for (int32_t index = 0; index < count; ++index) mirrors->store(index, classes[index]->mirror());
  return mirrors;
}

Ref<Object> latest_user_defined_loader(Thread& thread) {
  Ref<Object> found;
  for_each_java_frame(thread, [&](const JavaFrame& frame) {
    const Class& holder = *frame.method->holder;
    const Ref<Object> loader = class_loader_of(holder);
    // Generated accessors have loaders of their own.
    if (loader && !extends(*loader->cls(), sym::jdk_internal_loader_PlatformClassLoader) &&
        !extends(holder, sym::jdk_internal_reflect_MagicAccessorImpl)) {
      found = loader;
    }
    return !found;
  });
  return found;
}

}  // namespace cortado
