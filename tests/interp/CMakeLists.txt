cortado_vm_tests(interp)
