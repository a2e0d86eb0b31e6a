# libPTA.so links neither LLVM nor Clang: opt aborts if a plugin brings Clang
# in, and refuses one with undefined symbols. So every reference to them is made
# weak, and the host supplies those that it has.
add_pta_library(PTAPluginEntry Plugin.cpp DEPENDS PTAFrontend PTAPasses)
target_compile_definitions(PTAPluginEntry
  PRIVATE PTA_VERSION="${PROJECT_VERSION}")

set(libraries PTAPluginEntry PTAFrontend PTAPasses PTAReport PTAQuery
  PTAInput PTACallGraph PTASolver PTAModels PTAExtract PTAFacts)
foreach(library IN LISTS libraries)
  set(weakened ${CMAKE_CURRENT_BINARY_DIR}/lib${library}-weak.a)
  add_custom_command(OUTPUT ${weakened}
    COMMAND ${CMAKE_OBJCOPY} --wildcard
      --weaken-symbol=_Z*4llvm* --weaken-symbol=_Z*5clang*
      $<TARGET_FILE:${library}> ${weakened}
    DEPENDS ${library} VERBATIM
    COMMENT "Weakening the references of ${library}")
  list(APPEND weak_archives ${weakened})
  list(APPEND archives $<TARGET_FILE:${library}>)
endforeach()

add_library(PTA MODULE VersionGuard.cpp ${weak_archives})
target_link_libraries(PTA PRIVATE PTACommon
  -Wl,--whole-archive ${weak_archives} -Wl,--no-whole-archive ${CMAKE_DL_LIBS})
target_link_options(PTA PRIVATE LINKER:--gc-sections)

# A weak reference to a missing symbol would only show as a crash, so the same
# code must also link with strong ones.
add_library(PTALinkCheck MODULE VersionGuard.cpp)
target_link_libraries(PTALinkCheck PRIVATE PTACommon
  -Wl,--whole-archive ${archives} -Wl,--no-whole-archive
  clang-cpp LLVM ${CMAKE_DL_LIBS})
target_link_options(PTALinkCheck PRIVATE LINKER:-z,defs)
set_target_properties(PTALinkCheck PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(PTALinkCheck ${libraries})
add_dependencies(PTA PTALinkCheck)
