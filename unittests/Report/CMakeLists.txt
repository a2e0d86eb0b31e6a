add_pta_unittest(ReportTests OptionsTest.cpp ReportTest.cpp DEPENDS PTAReport)
