# Each patch plants one fault, for scripts/plant-faults. These tests only check that they still apply.
file(GLOB patches CONFIGURE_DEPENDS *.patch)
foreach(patch IN LISTS patches)
  cmake_path(GET patch STEM name)
  add_test(NAME planted/${name} COMMAND git apply --check ${patch} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(planted/${name} PROPERTIES LABELS planted)
endforeach()
