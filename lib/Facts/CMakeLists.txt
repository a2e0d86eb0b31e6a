add_pta_library(PTAFacts BodyBuilder.cpp)
