# A sanitizer's build has no image.
if(CORTADO_SANITIZE)
  return()
endif()

cortado_vm_tests(image)
target_compile_definitions(image_tests PRIVATE CORTADO_BUILD="${PROJECT_BINARY_DIR}")
add_dependencies(image_tests cortado)
