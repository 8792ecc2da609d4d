// The verifier, in a booted VM. What it accepts must translate and compile; none of it runs.
#include <jni.h>

#include <cstdlib>
#include <vector>

#include "classfile/bytecode_printer.h"
#include "classfile/descriptor.h"
#include "classfile/null_message.h"
#include "jit/template/loops.h"
#include "jit/template/template_compiler.h"
#include "jni/references.h"
#include "runtime/execution/installed_code.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"
#include "slotcode/liveness.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/fuzz/warm_up.h"

namespace cortado {
namespace {

struct Tally {
  size_t inputs, defined, verified, compilations;
};
constinit Tally tally{};

// The limits are tight, so that an input which leaves something behind soon shows.
JNIEnv* boot() {
  const char* texts[] = {"-Djava.home=" CORTADO_HOME,
                         "-Djava.class.path=" CORTADO_TEST_CLASSES,
                         "-Xmx64m",
                         "-XX:ParallelGCThreads=1",
                         "-XX:MetaspaceSize=16m",
                         "-XX:MaxMetaspaceSize=128m",
                         "-XX:+ExitOnOutOfMemoryError",
                         "-Xrs"};
  std::vector<JavaVMOption> options;
  for (const char* text : texts) options.push_back({const_cast<char*>(text), nullptr});
  JavaVMInitArgs arguments{JNI_VERSION_10, static_cast<jint>(options.size()), options.data(), JNI_FALSE};
  JavaVM* vm = nullptr;
  void* env = nullptr;
  CHECK(JNI_CreateJavaVM(&vm, &env, &arguments) == JNI_OK);
  std::atexit([] {
    fmt::print(stderr, "stat::classes: {} inputs, {} defined, {} verified; {} compilations\n", tally.inputs,
               tally.defined, tally.verified, tally.compilations);
  });
  return static_cast<JNIEnv*>(env);
}

// Verified code reads no slot before writing it, so only parameters are live at first, with their own kinds.
void check_liveness_at_entry(const Method& method, const SlotCode& code) {
  std::vector<bool> is_reference;
  if (!method.flags.is_static()) is_reference.push_back(true);
  for (const TypeDescriptor parameter : Parameters(method.descriptor.view()))
    is_reference.push_back(parameter.type == BasicType::kReference);
  code.liveness().for_each_live(0, Moment::kBefore, [&](Slot slot, bool holds_reference) {
    CHECK(slot < is_reference.size() && is_reference[slot] == holds_reference);
  });
}

// One instruction for each method, since a null pointer's message takes a pass over all the code.
void describe_an_instruction(const Method& method, const SlotCode& code) {
  const ClassFile& file = *method.holder->file;
  const Bci bci = code.origins[file.bytes.size() % code.size()].bci;
  CHECK(!to_text(Bytecode(method.info->code->bytes, bci), file.pool).empty());
  CHECK(explain_null_pointer(*method.info, file.pool, bci) != "");
}

void compile(Method& method, std::span<const uint32_t> loop_entries) {
  const FutexLock::Guard guard(code_lock);
  CompiledMethod* compiled = compile_with_templates(method, loop_entries).code;
  CHECK(compiled != nullptr);
  install(*compiled);  // So that it is freed with its class.
  ++tally.compilations;
}

void check_method(Method& method) {
  const SlotCode* code = method.slot_code;
  // Only expanding subroutines can make an input of this size too large to translate.
  if (code == nullptr) return CHECK(method.holder->file->major_version <= kJava6Version);
  check_liveness_at_entry(method, *code);
  describe_an_instruction(method, *code);
  compile(method, {});
  Arena arena;
  std::vector<uint32_t> headers;
  for (const Loop& loop : find_loops(*code, {}, arena)) headers.push_back(loop.header);
  if (!headers.empty()) compile(method, headers);
}

Result<void> check_class(Thread& thread, LoaderData& loader, Bytes bytes) {
  ++tally.inputs;
  ClassDefinition definition;
  definition.bytes = bytes;
  Class& cls = *TRY(define_class(thread, loader, definition));
  ++tally.defined;
  TRY(link_class(thread, cls));
  ++tally.verified;
  warm_up(thread, cls, bytes.size() % 2 == 0);
  for (Method& method : cls.methods) {
    if (method.info->code != nullptr) check_method(method);
  }
  return {};
}

void check(Bytes bytes) {
  static JNIEnv* const env = boot();
  static const jclass loader_class = env->FindClass("InputLoader");
  CHECK(loader_class != nullptr);
  static const jmethodID constructor = env->GetMethodID(loader_class, "<init>", "()V");
  jobject loader = env->NewObject(loader_class, constructor);
  CHECK(loader != nullptr);
  {
    Thread& thread = thread_of(env);
    const RunningScope running(thread);
    const HandleScope scope(thread);
    if (!check_class(thread, loader_data_of(handle_of<Object>(loader).get()), bytes).ok())
      CHECK(thread.take_exception().get() != nullptr);
    sweep_code_if_due(thread);
  }
  env->DeleteLocalRef(loader);
}

}  // namespace
}  // namespace cortado

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  cortado::check({data, size});
  return 0;
}
