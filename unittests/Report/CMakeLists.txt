add_pta_unittest(ReportTests ReportTest.cpp DEPENDS PTAReport)
