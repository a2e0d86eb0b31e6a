add_executable(pta
  Check.cpp
  Compare.cpp
  Datalog.cpp
  Dead.cpp
  Diff.cpp
  Driver.cpp
  Facts.cpp
  Gaps.cpp
  Graph.cpp
  Neighbors.cpp
  Path.cpp
  PointsTo.cpp
  Progress.cpp
  Why.cpp
  pta.cpp)
target_compile_definitions(pta PRIVATE PTA_VERSION="${PROJECT_VERSION}")

# Loading libLLVM.so takes longer than analysing a small program, and so does
# relocating a position-independent executable.
llvm_map_components_to_libnames(llvm_libraries
  analysis bitreader core demangle irreader object support transformutils)
target_link_libraries(pta PRIVATE
  PTARelations
  PTAReport PTAQuery PTAInput PTACallGraph PTASolver PTAModels PTAExtract
  PTAFacts ${llvm_libraries})
target_link_options(pta PRIVATE -no-pie LINKER:--gc-sections,--as-needed)
