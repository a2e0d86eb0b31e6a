add_pta_library(PTAFrontend
  ASTSourceInfo.cpp
  Annotations.cpp
  CallIndex.cpp
  ClassIndex.cpp
  CodeGenView.cpp
  CodeWalk.cpp
  Frontend.cpp
  Puns.cpp
  RecordIndex.cpp
  TypeNames.cpp
  DEPENDS PTAExtract PTAFacts PTAPasses)
target_include_directories(PTAFrontend SYSTEM PRIVATE ${CLANG_INCLUDE_DIRS})
