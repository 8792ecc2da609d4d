# Finds the OpenJDK 17 whose class library Cortado runs, and sets CORTADO_JDK to its home.

if(NOT CORTADO_JDK)
  file(GLOB installed_jdks /usr/lib/jvm/*)
  foreach(home IN ITEMS $ENV{JAVA_HOME} ${installed_jdks})
    if(EXISTS ${home}/release AND EXISTS ${home}/include/jni.h)
      file(STRINGS ${home}/release is_17 REGEX "^JAVA_VERSION=\"17[.\"]")
      if(is_17)
        file(REAL_PATH ${home} home)
        set(CORTADO_JDK ${home} CACHE PATH "Home of an OpenJDK 17" FORCE)
        break()
      endif()
    endif()
  endforeach()
endif()

if(NOT EXISTS "${CORTADO_JDK}/include/jni.h")
  message(FATAL_ERROR "No JDK 17 found. Install openjdk-17-jdk-headless or pass -DCORTADO_JDK=<home>.")
endif()

include_directories(SYSTEM ${CORTADO_JDK}/include ${CORTADO_JDK}/include/linux)

# A target that compiles the sources, in one run of the JDK's javac, into the folder `classes`.
function(cortado_java_classes target classes)
  cmake_parse_arguments(arg "" "" OPTIONS ${ARGN})
  add_custom_command(
    OUTPUT ${classes}.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
    COMMAND ${CORTADO_JDK}/bin/javac -J-XX:TieredStopAtLevel=1 -g -encoding UTF-8 -nowarn -d ${classes}
            ${arg_OPTIONS} ${arg_UNPARSED_ARGUMENTS}
    COMMAND ${CMAKE_COMMAND} -E touch ${classes}.stamp
    DEPENDS ${arg_UNPARSED_ARGUMENTS}
    COMMENT "Compiling ${target}")
  add_custom_target(${target} ALL DEPENDS ${classes}.stamp)
endfunction()
