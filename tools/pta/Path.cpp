//===- Path.cpp - The command pta path ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Report/Answers.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs);

static Question Paths("path", "Show the shortest call paths to a function",
                      run);
static const cl::sub OfPath(Paths);
static const cl::cat Listed(optionCategory());
static cl::list<std::string>
    From("from", cl::desc("Start here (default: the roots); may be repeated"),
         cl::value_desc("function"), OfPath, Listed);
static cl::list<std::string> To("to", cl::desc("End here; may be repeated"),
                                cl::value_desc("function"), OfPath, Listed);
static cl::list<std::string>
    ExceptThrough("except-through",
                  cl::desc("Do not pass through this; may be repeated"),
                  cl::value_desc("function"), OfPath, Listed);
static cl::opt<unsigned> MaxPaths("max-paths",
                                  cl::desc("Show this many (default: 3)"),
                                  cl::value_desc("count"), cl::init(3), OfPath,
                                  Listed);
static cl::opt<unsigned>
    MaxDepth("max-depth", cl::desc("Allow this many calls (default: any)"),
             cl::value_desc("count"), OfPath, Listed);
static cl::list<std::string>
    EdgeNames("edges", cl::CommaSeparated,
              cl::desc("Follow only these: exact, direct, virtual, indirect, "
                       "callback, model, external or all"),
              cl::value_desc("name,..."), OfPath, Listed);

using EdgeTest = bool (*)(const CallEdge &);

template <EdgeKind Kind> static bool isKind(const CallEdge &Edge) {
  return Edge.Site->Kind == Kind && !Edge.isExternal();
}

static Expected<EdgeTest> parseEdges(StringRef Name) {
  EdgeTest Test =
      StringSwitch<EdgeTest>(Name.trim())
          .CaseLower("all", [](const CallEdge &) { return true; })
          .CaseLower("exact",
                     [](const CallEdge &Edge) { return Edge.isExact(); })
          .CaseLower("direct", isKind<EdgeKind::Direct>)
          .CaseLower("virtual", isKind<EdgeKind::Virtual>)
          .CaseLower("indirect", isKind<EdgeKind::Indirect>)
          .CaseLower("model", isKind<EdgeKind::Callback>)
          .CaseLower("callback",
                     [](const CallEdge &Edge) {
                       return Edge.Site->Kind == EdgeKind::Callback;
                     })
          .CaseLower("external",
                     [](const CallEdge &Edge) { return Edge.isExternal(); })
          .Default(nullptr);
  if (!Test)
    return createStringError("--edges: unknown name '" + Name +
                             "'; the names are exact, direct, virtual, "
                             "indirect, callback, model, external and all");
  return Test;
}

static Expected<PathQuery> chosenBounds() {
  if (To.empty())
    return createStringError("give the function to look for, as in "
                             "pta path --to system INPUT");
  if (!MaxPaths)
    return createStringError("--max-paths must be at least 1");
  PathQuery Query = {.MaxPaths = MaxPaths};
  if (MaxDepth.getNumOccurrences())
    Query.MaxDepth = MaxDepth;
  std::vector<EdgeTest> Tests;
  for (const std::string &Name : EdgeNames)
    if (Error Failed = parseEdges(Name).moveInto(Tests.emplace_back()))
      return Failed;
  if (!Tests.empty())
    Query.Allows = [Tests](const CallEdge &Edge) {
      return any_of(Tests, [&](EdgeTest Test) { return Test(Edge); });
    };
  return Query;
}

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs) {
  Expected<PathQuery> Bounds = chosenBounds();
  if (!Bounds)
    return Bounds.takeError();
  return answerAndWrite(Paths, Inputs, {From, To, ExceptThrough, *Bounds},
                        writePathsAsText, writePathsAsJSON);
}
