add_pta_library(PTAReport
  CallHistory.cpp
  Comparison.cpp
  DOT.cpp
  FindCalls.cpp
  Gaps.cpp
  JSON.cpp
  Listing.cpp
  Options.cpp
  OutputFile.cpp
  Report.cpp
  TSV.cpp
  Text.cpp

  DEPENDS PTACallGraph)
