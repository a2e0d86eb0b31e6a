add_pta_library(PTAQuery
  Check.cpp
  CheckNames.cpp
  CheckRule.cpp
  GraphIndex.cpp
  Names.cpp
  Paths.cpp
  SourcePlace.cpp
  Policy.cpp

  DEPENDS PTACallGraph)
