add_pta_library(PTAExtract
  Accesses.cpp
  Calls.cpp
  Extract.cpp
  FunctionExtractor.cpp
  Intrinsics.cpp
  Pieces.cpp
  Types.cpp
  UnitBuilder.cpp
  Values.cpp
  DEPENDS PTAFacts)
