add_pta_library(PTASolver
  CallRules.cpp
  Cells.cpp
  Copies.cpp
  Generic.cpp
  InclusionGraph.cpp
  Layouts.cpp
  Memory.cpp
  Paths.cpp
  PointsToCalls.cpp
  PointsToSolver.cpp
  SelfCalls.cpp
  SetPool.cpp
  Ties.cpp
  TypeBased.cpp
  Views.cpp
  Wrappers.cpp
  DEPENDS PTAFacts PTAModels)
