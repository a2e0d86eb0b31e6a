add_pta_unittest(InputTests InputTest.cpp DEPENDS PTAInput)
