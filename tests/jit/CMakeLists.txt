cortado_vm_tests(jit)

# What needs flags of its own runs in a VM of its own.
function(jit_flag_test name expected)
  add_test(NAME jit.${name} COMMAND cortado ${ARGN} -cp ${CMAKE_CURRENT_BINARY_DIR}/classes Tiers)
  set_tests_properties(jit.${name} PROPERTIES LABELS unit TIMEOUT 60 PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

jit_flag_test(print_compilation " % +1 +Tiers::sumBelow @ [0-9]+ \\([0-9]+ bytes\\).*sum 4999950000"
              -XX:+PrintCompilation)
jit_flag_test(full_code_cache "Tiers::sumBelow .*sum 4999950000" -Xcomp -XX:ReservedCodeCacheSize=1m
              -XX:+PrintCompilation -Dcrowd=true)
jit_flag_test(excluded "^sum 4999950000" -XX:CompileCommand=quiet -XX:CompileCommand=exclude,*.*
              -XX:+PrintCompilation)
