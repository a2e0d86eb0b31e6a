add_pta_unittest(CallGraphTests TierTest.cpp DEPENDS PTACallGraph)
