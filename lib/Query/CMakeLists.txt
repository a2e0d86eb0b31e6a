add_pta_library(PTAQuery
  Check.cpp
  CheckNames.cpp
  CheckRule.cpp
  DeadCode.cpp
  Diff.cpp
  GraphIndex.cpp
  Names.cpp
  Paths.cpp
  Reachability.cpp
  SourcePlace.cpp
  Policy.cpp

  DEPENDS PTACallGraph)
