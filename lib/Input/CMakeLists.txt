add_pta_library(PTAInput
  Binary.cpp
  DebugFile.cpp
  IRFile.cpp
  Input.cpp
  Loader.cpp
  Module.cpp
  DEPENDS PTAExtract PTAFacts)
