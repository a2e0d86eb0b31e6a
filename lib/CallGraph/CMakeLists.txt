add_pta_library(PTACallGraph CallGraph.cpp Derivations.cpp Ladder.cpp Tier.cpp DEPENDS PTASolver)
