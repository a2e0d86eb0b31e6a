add_pta_library(PTAReport
  DOT.cpp
  Gaps.cpp
  JSON.cpp
  Listing.cpp
  OutputFile.cpp
  Report.cpp
  TSV.cpp
  Text.cpp

  DEPENDS PTACallGraph)
