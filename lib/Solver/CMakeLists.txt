add_pta_library(PTASolver
  CallRules.cpp
  Cells.cpp
  Copies.cpp
  InclusionGraph.cpp
  Layouts.cpp
  Memory.cpp
  PointsToCalls.cpp
  PointsToSolver.cpp
  SelfCalls.cpp
  SetPool.cpp
  TypeBased.cpp
  Views.cpp
  Wrappers.cpp
  DEPENDS PTAFacts PTAModels)
