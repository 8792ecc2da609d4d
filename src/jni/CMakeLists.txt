find_library(CORTADO_LIBFFI NAMES libffi_pic.a REQUIRED)
cortado_library(jni DEPENDS runtime LIBRARIES ${CORTADO_LIBFFI} ${CMAKE_DL_LIBS})
