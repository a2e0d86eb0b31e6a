cmake_minimum_required(VERSION 3.25)
project(PTA VERSION 0.1.0 LANGUAGES C CXX)

option(PTA_WERROR "Treat compiler warnings as errors" OFF)
option(PTA_BUILD_TESTS "Build the unit tests and the check-pta target" ON)

set(LLVM_DIR /usr/lib/llvm-22/lib/cmake/llvm CACHE PATH "LLVM's CMake package")
find_package(LLVM REQUIRED CONFIG)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_DIR}/../clang NO_DEFAULT_PATH)
if(NOT LLVM_VERSION_MAJOR MATCHES "^(19|22)$")
  message(FATAL_ERROR "PTA needs LLVM 19 or 22, not ${LLVM_PACKAGE_VERSION}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# What every target shares. No library links LLVM: each driver decides how.
add_library(PTACommon INTERFACE)
target_include_directories(PTACommon INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(PTACommon SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(PTACommon INTERFACE
  -Wall -Wextra -fno-exceptions -ffunction-sections -fdata-sections
  # GCC 12 sees overlaps in std::string that are not there.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  $<$<BOOL:${PTA_WERROR}>:-Werror>)

function(add_pta_library name)
  cmake_parse_arguments(ARG "" "" "DEPENDS" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC PTACommon ${ARG_DEPENDS})
endfunction()

# Writes a header in which each file is a pair of string literals: name and text.
function(pta_embed_files target header)
  set(literals "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(READ "${path}" text)
    string(APPEND literals "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  endforeach()
  file(CONFIGURE OUTPUT ${header} CONTENT "@literals@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_subdirectory(lib)
add_subdirectory(tools)
if(PTA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(unittests)
  add_subdirectory(test)
endif()
