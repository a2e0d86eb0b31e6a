add_pta_unittest(DatalogTests ParserTest.cpp TupleSetTest.cpp DEPENDS PTADatalog)

add_pta_unittest(DatalogEngineTests
  Naive.cpp
  RandomRules.cpp
  RandomTest.cpp

  DEPENDS PTADatalog)
if(PTA_BUDDY)
  target_sources(DatalogEngineTests PRIVATE BDDTest.cpp)
  target_compile_definitions(DatalogEngineTests PRIVATE PTA_HAS_BUDDY)
endif()
