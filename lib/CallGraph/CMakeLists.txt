add_pta_library(PTACallGraph CallGraph.cpp Tier.cpp DEPENDS PTASolver)
