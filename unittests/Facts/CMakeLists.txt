add_pta_unittest(FactsTests EncodingTest.cpp LinkTest.cpp DEPENDS PTAFacts)
