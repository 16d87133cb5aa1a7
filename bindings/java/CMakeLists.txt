find_package(Java 17 REQUIRED COMPONENTS Development)
find_package(Python3 3.10 REQUIRED)
find_package(SWIG 4.1 REQUIRED)
file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
cmake_path(SET JAVA_HOME NORMALIZE ${javac}/../..)
find_package(JNI REQUIRED OPTIONAL_COMPONENTS JVM)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(interface ${PROJECT_SOURCE_DIR}/bindings/glmamp.i)
set(header ${PROJECT_SOURCE_DIR}/include/glmamp.h)
set(brief_jvm -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC)  # halves the time of a short run
set(strict $<$<BOOL:${GLMAMP_WARNINGS_AS_ERRORS}>:-Werror>)
set(javac ${Java_JAVAC_EXECUTABLE} ${brief_jvm} --release 17 -encoding UTF-8 -Xlint:all ${strict})

# SWIG's layer, and the typed options and results that follow from the library's tables.
add_custom_command(OUTPUT wrapper.c
  COMMAND ${CMAKE_COMMAND} -E rm -rf generated
  COMMAND ${CMAKE_COMMAND} -E make_directory generated/glmamp
  COMMAND ${SWIG_EXECUTABLE} -java -module CApi -package glmamp -I${PROJECT_SOURCE_DIR}/include
          -outdir generated/glmamp -o wrapper.c ${interface}
  COMMAND Python3::Interpreter ${here}/generate.py $<TARGET_FILE:glmamp> generated/glmamp
  DEPENDS ${interface} ${header} typemaps.i generate.py glmamp VERBATIM)

# The core is linked in, so that there is one file to unpack and no other copy of the library can stand in for it.
add_library(glmamp_jni MODULE native/bridge.c ${CMAKE_CURRENT_BINARY_DIR}/wrapper.c)
target_include_directories(glmamp_jni PRIVATE native)
target_link_libraries(glmamp_jni PRIVATE glmamp_static JNI::JNI)
target_link_options(glmamp_jni PRIVATE LINKER:--version-script=${here}/native/exports.map LINKER:--gc-sections -s)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/wrapper.c PROPERTIES COMPILE_OPTIONS "-w;-fno-strict-aliasing")
string(REPLACE x86_64 amd64 platform ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})  # as Java spells it
set_target_properties(glmamp_jni PROPERTIES LIBRARY_OUTPUT_DIRECTORY resources/glmamp/${platform})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.java)
set(licences ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICES.md)
# Uncompressed, since every process unpacks the native library.
add_custom_command(OUTPUT glmamp.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${CMAKE_COMMAND} -E make_directory classes/META-INF
  COMMAND ${CMAKE_COMMAND} -E copy ${licences} classes/META-INF
  COMMAND ${javac} -g -d classes -sourcepath ${here}/src:generated ${sources}
  COMMAND ${Java_JAR_EXECUTABLE} ${brief_jvm} --create --no-compress --file glmamp.jar
          --module-version ${PROJECT_VERSION} -C classes . -C resources .
  DEPENDS ${sources} ${licences} glmamp_jni COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(glmamp_java ALL DEPENDS glmamp.jar)

add_custom_target(glmamp_javadoc
  COMMAND ${CMAKE_COMMAND} -E rm -rf javadoc
  COMMAND ${Java_JAVADOC_EXECUTABLE} ${brief_jvm} -quiet -notimestamp -Xdoclint:all ${strict} -encoding UTF-8
          -d javadoc -sourcepath ${here}/src:generated glmamp
  DEPENDS glmamp_java COMMAND_EXPAND_LISTS VERBATIM)

add_executable(c_overhead bench/overhead.c)
target_link_libraries(c_overhead PRIVATE glmamp::glmamp glmamp_warnings m)

if(GLMAMP_BUILD_TESTS)
  include(UseJava)
  set(class_path glmamp.jar)
  foreach(name junit-jupiter-api junit-jupiter-engine junit-platform-commons junit-platform-console
               junit-platform-reporting apiguardian-api opentest4j)
    find_jar(${name}_JAR ${name})
    string(APPEND class_path :${${name}_JAR})
  endforeach()
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS test/*.java bench/*.java)
  # Debian's jars name others that they do not need.
  add_custom_command(OUTPUT tests/glmamp/FitTest.class
    COMMAND ${CMAKE_COMMAND} -E rm -rf tests
    COMMAND ${javac} -Xlint:-path -g -d tests -cp ${class_path} ${tests}
    DEPENDS ${tests} glmamp.jar COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(glmamp_java_tests ALL DEPENDS tests/glmamp/FitTest.class)
  add_dependencies(glmamp_java_tests glmamp_java)
  if(Java_VERSION_MAJOR EQUAL 17)
    set(arenas --add-modules jdk.incubator.foreign)
  endif()
  add_test(NAME java.junit COMMAND ${Java_JAVA_EXECUTABLE} -Xcheck:jni -XX:TieredStopAtLevel=1 ${arenas}
           -cp tests:${class_path} -Dglmamp.source=${PROJECT_SOURCE_DIR} org.junit.platform.console.ConsoleLauncher
           --scan-classpath tests --fail-if-no-tests --disable-banner --disable-ansi-colors)
  add_test(NAME java.first_fit COMMAND ${here}/test/first-fit glmamp.jar)
  set_tests_properties(java.junit java.first_fit PROPERTIES LABELS java TIMEOUT 300
                       FAIL_REGULAR_EXPRESSION "WARNING in native method")
endif()
