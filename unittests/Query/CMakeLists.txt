add_pta_unittest(PolicyTests CheckTest.cpp PolicyTest.cpp DEPENDS PTAQuery PTAInput)
add_pta_unittest(QueryTests NamesTest.cpp PathsTest.cpp DEPENDS PTAQuery)
