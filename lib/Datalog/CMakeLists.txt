add_pta_library(PTADatalog
  Evaluate.cpp
  Explain.cpp
  Lexer.cpp
  Parser.cpp
  Plan.cpp
  Print.cpp
  Program.cpp
  ProgramBuilder.cpp
  RowTable.cpp
  RuleBuilder.cpp
  Stratify.cpp
  TupleEngine.cpp
  TupleFile.cpp
  TupleJoin.cpp
  TupleRelation.cpp
  ValueSet.cpp)

# BuDDy is loaded at run time, so nothing links it and nothing starts slower.
target_sources(PTADatalog PRIVATE
  BDDAlgebra.cpp
  BDDAssignment.cpp
  BDDDiagram.cpp
  BDDEngine.cpp
  BDDFile.cpp
  BDDLayout.cpp
  BDDPackage.cpp)
find_library(PTA_BUDDY bdd DOC "BuDDy's shared library")
if(PTA_BUDDY MATCHES "\\.so" AND EXISTS "${PTA_BUDDY}")
  file(REAL_PATH ${PTA_BUDDY} buddy)
  set_source_files_properties(BDDPackage.cpp PROPERTIES
    COMPILE_DEFINITIONS PTA_BUDDY_LIBRARY="${buddy}")
else()
  message(NOTICE "BuDDy (libbdd-dev) not found: building without the BDD engine")
endif()
