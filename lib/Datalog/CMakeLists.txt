add_pta_library(PTADatalog
  Program.cpp)
