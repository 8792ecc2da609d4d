#include "jni/function_table.h"

#include "jni/java_vm.h"

namespace cortado {
namespace {

FunctionTable make_function_table() {
  FunctionTable table{};
  table.GetVersion = [](JNIEnv* /*env*/) { return kJniVersion; };
  table.GetJavaVM = [](JNIEnv* /*env*/, JavaVM** vm) -> jint {
    *vm = &java_vm();
    return JNI_OK;
  };
  add_array_functions(table);
  add_buffer_functions(table);
  add_call_functions(table);
  add_class_functions(table);
  add_exception_functions(table);
  add_field_functions(table);
  add_object_functions(table);
  add_reference_functions(table);
  add_string_functions(table);
  return table;
}

}  // namespace

void give_function_table(Thread& thread) {
  static const FunctionTable table = make_function_table();
  thread.jni_functions = &table;
}

}  // namespace cortado
