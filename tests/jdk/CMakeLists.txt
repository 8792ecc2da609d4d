cortado_vm_tests(jdk)
