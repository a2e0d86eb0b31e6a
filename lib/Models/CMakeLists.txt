add_pta_library(PTAModels
  Effects.cpp
  ModelFile.cpp
  Models.cpp
  NameIndex.cpp
  YAMLReader.cpp

  DEPENDS PTAFacts)
pta_embed_files(PTAModels BuiltinModels.inc
  libc.yaml posix.yaml cxxabi.yaml libstdcxx.yaml libstdcxx-streams.yaml libcxx.yaml)
