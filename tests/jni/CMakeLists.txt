cortado_vm_tests(jni)
