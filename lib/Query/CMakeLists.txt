add_pta_library(PTAQuery
  GraphIndex.cpp
  Names.cpp
  Paths.cpp

  DEPENDS PTACallGraph)
