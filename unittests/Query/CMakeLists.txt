add_pta_unittest(PolicyTests CheckTest.cpp PolicyTest.cpp DEPENDS PTAQuery PTAInput)
