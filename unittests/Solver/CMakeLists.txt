add_pta_unittest(SolverTests
  InclusionGraphTest.cpp
  PointsToTest.cpp
  RandomProgram.cpp
  Reference.cpp
  SetPoolTest.cpp

  DEPENDS PTACallGraph)
