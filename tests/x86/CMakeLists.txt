cortado_vm_tests(x86)
