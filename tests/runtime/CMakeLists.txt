cortado_vm_tests(runtime)
