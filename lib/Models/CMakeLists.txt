# Each built-in model file becomes a pair of string literals.
set(literals "")
foreach(name libc posix cxxabi libstdcxx libstdcxx-streams libcxx)
  file(READ ${name}.yaml text)
  string(APPEND literals "{\"${name}.yaml\", R\"yaml(${text})yaml\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.yaml)
endforeach()
file(CONFIGURE OUTPUT BuiltinModels.inc CONTENT "@literals@" @ONLY)

add_pta_library(PTAModels
  Effects.cpp
  ModelFile.cpp
  Models.cpp
  NameIndex.cpp

  DEPENDS PTAFacts)
target_include_directories(PTAModels PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
