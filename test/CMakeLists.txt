find_package(Python3 REQUIRED COMPONENTS Interpreter)
# Debian ships lit as a command with LLVM 22, and as a source tree with LLVM 19.
find_program(PTA_LIT NAMES lit lit.py REQUIRED NO_CACHE NO_DEFAULT_PATH
  PATHS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit)

# Clang and opt are not sanitized, so a sanitized plugin needs its runtime first.
if(CMAKE_CXX_FLAGS MATCHES "-shared-libasan")
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER}
      -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE PTA_ASAN_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(Unit/lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)

set(lit ${Python3_EXECUTABLE} ${PTA_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME check-pta COMMAND ${lit})
add_custom_target(check-pta COMMAND ${lit} USES_TERMINAL
  COMMENT "Running the lit and unit tests")

get_property(unit_tests GLOBAL PROPERTY PTA_UNIT_TESTS)
get_property(command DIRECTORY ../tools/pta PROPERTY BUILDSYSTEM_TARGETS)
get_property(plugin DIRECTORY ../tools/plugin PROPERTY BUILDSYSTEM_TARGETS)
foreach(target IN LISTS unit_tests command plugin)
  add_dependencies(check-pta ${target})
endforeach()
