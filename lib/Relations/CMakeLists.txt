add_pta_library(PTARelations
  BundledRules.cpp
  Export.cpp
  ProgramRelations.cpp

  DEPENDS PTADatalog PTAReport)

file(GLOB rules CONFIGURE_DEPENDS Rules/*.datalog)
pta_embed_files(PTARelations RuleFiles.inc ${rules})
