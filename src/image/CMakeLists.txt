cortado_library(image DEPENDS jdk interp)

# The sanitizers replace `new` themselves.
if(NOT CORTADO_SANITIZE)
  set(folder ${PROJECT_BINARY_DIR}/image)
  file(GLOB programs CONFIGURE_DEPENDS java/*.java)
  cortado_java_classes(image_classes ${folder}/classes ${programs})
  configure_file(make-images ${PROJECT_BINARY_DIR}/bin/make-images COPYONLY)
  add_custom_command(
    OUTPUT ${folder}/list ${CORTADO_HOME}/lib/server/mixed.image ${CORTADO_HOME}/lib/server/interpreter.image
    COMMAND ${CMAKE_COMMAND} -E copy ${programs} ${folder}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-image-list ${CORTADO_HOME} ${folder}
    COMMAND ${PROJECT_BINARY_DIR}/bin/make-images
    DEPENDS jvm image_classes ${folder}/classes.stamp make-image-list make-images ${CORTADO_JDK}/lib/modules
    COMMENT "Making the start-up images")
  add_custom_target(images ALL DEPENDS ${folder}/list)
endif()
