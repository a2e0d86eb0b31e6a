add_pta_library(PTACallGraph CallGraph.cpp Ladder.cpp Tier.cpp DEPENDS PTASolver)
