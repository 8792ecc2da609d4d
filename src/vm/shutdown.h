// The two ends of a VM: JVM_Halt, which ends the process, and this.
#pragma once

#include <jni.h>

namespace cortado {

// Waits for the last thread that is no daemon, runs the shutdown hooks and stops the daemons for good.
jint destroy_java_vm(JavaVM* vm);

}  // namespace cortado
