#include "runtime/traces/trace_elements.h"

#include <optional>
#include <vector>

#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/mirrors.h"
#include "runtime/modules/modules.h"
#include "runtime/threads/java_threads.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constexpr int32_t kUnknownLine = -1;
constexpr int32_t kNativeLine = -2;

constinit KnownClass element_class{"java/lang/StackTraceElement"};
constinit KnownField<Object> class_object_field{element_class, "declaringClassObject"};
constinit KnownField<String> loader_name_field{element_class, "classLoaderName"};
constinit KnownField<String> module_name_field{element_class, "moduleName"};
constinit KnownField<String> module_version_field{element_class, "moduleVersion"};
constinit KnownField<String> class_name_field{element_class, "declaringClass"};
constinit KnownField<String> method_name_field{element_class, "methodName"};
constinit KnownField<String> file_name_field{element_class, "fileName"};
constinit KnownField<int32_t> line_field{element_class, "lineNumber"};

constinit KnownField<String> name_of_class{known::class_, "name"};
constinit KnownField<String> name_of_loader{known::class_loader, "name"};

Result<void> set_text(Thread& thread, Handle<Object> element, KnownField<String>& field, Symbol text) {
  if (!text) return {};
  const Ref<String> string = TRY(intern_string(thread, text));
  field.set(element.get(), string);
  return {};
}

// Shares the cache of Class.getName.
Result<Ref<String>> java_name_of(Thread& thread, const Class& cls) {
  if (const Ref<String> cached = name_of_class.get(cls.mirror())) return cached;
  const Ref<String> name = intern_string(TRY(new_string(thread, external_name(cls))));
  name_of_class.set(cls.mirror(), name);
  return name;
}

int32_t line_at(const Method& method, Bci bci) {
  if (method.flags.is_native()) return kNativeLine;
  return method.info->code != nullptr ? method.info->code->line_number_at(bci) : kUnknownLine;
}

using Stack = std::optional<std::vector<TraceFrame>>;

std::vector<Stack> record_stacks(Thread& thread, Handle<ObjectArray> java_threads) {
  std::vector<Stack> stacks(java_threads->length());
  TraceFrame room[kMaxBacktraceDepth];
  const StoppedWorld world(thread);
  for (int32_t index = 0; index < java_threads->length(); ++index) {
    if (Thread* target = thread_of(Ref<Object>(java_threads->at(index)))) {
      const std::span<TraceFrame> frames = record_frames(*target, room, nullptr);
      keep_classes_loaded(thread, frames);
      stacks[index].emplace(frames.begin(), frames.end());
    }
  }
  return stacks;
}

}  // namespace

Result<void> describe_frame(Thread& thread, Handle<Object> element, Method& method, Bci bci) {
  const Class& holder = *method.holder;
  const Ref<String> class_name = TRY(java_name_of(thread, holder));
  class_name_field.set(element.get(), class_name);
  class_object_field.set(element.get(), holder.mirror());
  if (const Ref<Object> loader = class_loader_of(holder)) {
    loader_name_field.set(element.get(), name_of_loader.get(loader));
  }
  line_field.set(element.get(), line_at(method, bci));
  TRY(set_text(thread, element, module_name_field, module_name_of(holder)));
  TRY(set_text(thread, element, module_version_field, module_version_of(holder)));
  TRY(set_text(thread, element, method_name_field, method.name));
  return set_text(thread, element, file_name_field, holder.file->optional_utf8(holder.file->source_file));
}

Result<void> describe_backtrace(Thread& thread, Handle<ObjectArray> elements, Handle<Object> throwable) {
  const std::span<const TraceFrame> in_heap = backtrace_of(throwable.get());
  const std::vector<TraceFrame> frames(in_heap.begin(), in_heap.end());
  if (std::ssize(frames) != elements->length()) return raise(thread, Throwable::kIndexOutOfBoundsException);
  for (int32_t index = 0; const TraceFrame& frame : frames) {
    const HandleScope scope(thread);
    TRY(describe_frame(thread, thread.root(elements->at(index++)), frame.method(), frame.bci));
  }
  return {};
}

Result<Ref<ObjectArray>> new_stack_trace(Thread& thread, std::span<const TraceFrame> frames) {
  const HandleScope scope(thread);
  Class* cls = TRY(element_class.initialize(thread));
  const auto depth = static_cast<int32_t>(frames.size());
  const Handle<ObjectArray> trace = thread.root(TRY(new_object_array(thread, *cls, depth)));
  for (int32_t index = 0; const TraceFrame& frame : frames) {
    const HandleScope element_scope(thread);
    const Handle<Object> element = thread.root(TRY(new_instance(thread, *cls)));
    TRY(describe_frame(thread, element, frame.method(), frame.bci));
    trace->store(index++, element.raw());
  }
  return trace.get();
}

Result<Ref<ObjectArray>> dump_stacks(Thread& thread, Handle<ObjectArray> java_threads) {
  const HandleScope scope(thread);
  const std::vector<Stack> stacks = record_stacks(thread, java_threads);
  Class* trace_class = TRY(array_class_of(thread, *TRY(element_class.load(thread))));
  const Handle<ObjectArray> traces =
      thread.root(TRY(new_object_array(thread, *trace_class, java_threads->length())));
  for (int32_t index = 0; const Stack& stack : stacks) {
    const Ref<ObjectArray> trace = stack ? TRY(new_stack_trace(thread, *stack)) : nullptr;
    traces->store(index++, trace.get());
  }
  return traces.get();
}

}  // namespace cortado
