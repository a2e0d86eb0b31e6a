find_package(GTest REQUIRED)

# add_pta_unittest(<Name>Tests files... DEPENDS libraries...)
# lit finds the executable by the suffix of its name.
function(add_pta_unittest name)
  if(NOT name MATCHES "Tests$")
    message(FATAL_ERROR "The name of unit test ${name} must end in Tests")
  endif()
  cmake_parse_arguments(ARG "" "" "DEPENDS" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE
    PTACommon ${ARG_DEPENDS} LLVM GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  set_property(GLOBAL APPEND PROPERTY PTA_UNIT_TESTS ${name})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists\\.txt$" "")
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
