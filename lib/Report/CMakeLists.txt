add_pta_library(PTAReport
  Answers.cpp
  CallHistory.cpp
  Changes.cpp
  ClassHierarchy.cpp
  Comparison.cpp
  DOT.cpp
  Derivations.cpp
  FindCalls.cpp
  Gaps.cpp
  HTML.cpp
  HTMLData.cpp
  JSON.cpp
  Listing.cpp
  Neighbors.cpp
  Options.cpp
  OutputFile.cpp
  Pointers.cpp
  Report.cpp
  SARIF.cpp
  Snapshots.cpp
  Style.cpp
  TSV.cpp
  Text.cpp
  VerdictWords.cpp
  Verdicts.cpp

  DEPENDS PTAQuery)

file(GLOB page CONFIGURE_DEPENDS Page/*.html Page/*.css Page/*.js)
set(PTA_DAGRE_DIR /usr/share/nodejs/dagre/dist CACHE PATH
  "The folder of dagre.min.js, which lays out the HTML report")
set(PTA_DAGRE_NOTICES
  /usr/share/doc/node-dagre-layout/copyright
  /usr/share/doc/node-graphlibrary/copyright
  /usr/share/doc/node-lodash/copyright
  CACHE STRING "The licence notices of dagre and of what it bundles")
set(dagre ${PTA_DAGRE_DIR}/dagre.min.js ${PTA_DAGRE_NOTICES})
foreach(path IN LISTS dagre)
  if(NOT EXISTS "${path}")
    message(STATUS "No HTML report: ${path} is missing (Debian package node-dagre-layout)")
    set(dagre "")
    break()
  endif()
endforeach()
pta_embed_files(PTAReport PageFiles.inc ${page} ${dagre})
