// The library's questions about class-data sharing. Cortado neither reads nor writes such archives.
#include "jni/entry.h"
#include "runtime/throwables.h"
#include "support/flags.h"

namespace cortado {
namespace {

Result<void> refuse(Thread& thread) {
  return raise(thread, Throwable::kUnsupportedOperationException, "Cortado has no class-data archives");
}

}  // namespace

JVM_EXPORT jboolean JVM_IsSharingEnabled(JNIEnv* /*env*/) { return JNI_FALSE; }
JVM_EXPORT jboolean JVM_IsCDSDumpingEnabled(JNIEnv* /*env*/) { return JNI_FALSE; }
JVM_EXPORT jboolean JVM_IsDumpingClassList(JNIEnv* /*env*/) { return JNI_FALSE; }

// It decides the order of Set.of and Map.of. Zero lets the library seed itself.
JVM_EXPORT jlong JVM_GetRandomSeedForDumping() { return flags().Deterministic ? 1 : 0; }

// The class finds its archived fields null, and computes them.
JVM_EXPORT void JVM_InitializeFromArchive(JNIEnv* /*env*/, jclass /*cls*/) {}

// Given the answers above, only a diagnostic command could lead to any of the rest.
JVM_EXPORT void JVM_DefineArchivedModules(JNIEnv* env, jobject /*platform_loader*/,
                                          jobject /*system_loader*/) {
  enter_vm<refuse>(env);
}
JVM_EXPORT void JVM_DumpClassListToFile(JNIEnv* env, jstring /*path*/) { enter_vm<refuse>(env); }
JVM_EXPORT void JVM_DumpDynamicArchive(JNIEnv* env, jstring /*path*/) { enter_vm<refuse>(env); }
JVM_EXPORT void JVM_LogLambdaFormInvoker(JNIEnv* env, jstring /*line*/) { enter_vm<refuse>(env); }
JVM_EXPORT void JVM_RegisterLambdaProxyClassForArchiving(JNIEnv* env, ...) { enter_vm<refuse>(env); }
JVM_EXPORT jclass JVM_LookupLambdaProxyClassFromArchive(JNIEnv* /*env*/, ...) { return nullptr; }

}  // namespace cortado
