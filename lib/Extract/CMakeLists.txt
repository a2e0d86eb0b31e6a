add_pta_library(PTAExtract
  Calls.cpp
  Extract.cpp
  FunctionExtractor.cpp
  Intrinsics.cpp
  Types.cpp
  UnitBuilder.cpp
  Values.cpp
  DEPENDS PTAFacts)
