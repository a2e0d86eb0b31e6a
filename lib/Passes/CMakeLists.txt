add_pta_library(PTAPasses
  CallTargets.cpp
  ModuleGraph.cpp
  Passes.cpp
  SiteTag.cpp
  DEPENDS PTACallGraph PTAInput PTAModels PTAReport)
