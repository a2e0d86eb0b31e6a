//===- PointsTo.cpp - The command pta points-to ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Query/SourcePlace.h"
#include "pta/Report/Inquiry.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Operands);

static Question PointsTo("points-to",
                         "Show what the pointers on a line may point to", run,
                         "FILE:LINE[:COLUMN] INPUT...");

/// Fails unless some code there uses a pointer, and says where the nearest is.
static Error checkPlace(const Program &Input, const SourcePlace &Wanted) {
  std::set<uint32_t> Lines;
  bool Found = false;
  auto Note = [&](Position Where) {
    Found |= Wanted.contains(Where);
    if (Wanted.isInFile(Where))
      Lines.insert(Where.Line);
  };
  auto Scan = [&](bool DefinedThere) {
    for (SymbolId Id : Input.Symbols.ids()) {
      if (Found || Wanted.isInFile(Input.Symbols[Id].Where) != DefinedThere)
        continue;
      for (const Constraint &Statement : Input.body(Id).Constraints)
        if (Statement.At.Base != VarId::None)
          Note(Statement.Where);
      for (const Call &Site : Input.body(Id).Calls)
        Note(Site.Where);
    }
  };
  Scan(true);
  Scan(false);
  if (Found)
    return Error::success();
  if (Lines.empty())
    return createStringError("the input has no code from a file named '" +
                             Wanted.File +
                             "'; positions need -fplugin=libPTA.so or -g");
  return createStringError(
      "no pointer is used there; the nearest lines that use one: " +
      nearestNumbers(Lines, Wanted.Line));
}

static void writeUnknown(const CallGraph &Graph, raw_ostream &Out) {
  if (Graph.Requested.Form >= Tier::VTA)
    Out << "unknown: the budget ran out, and " << Graph.Answered.name()
        << " keeps no sets of objects; raise --budget, or ask pta callees\n";
  else
    Out << "unknown: " << Graph.Requested.name()
        << " keeps no sets of objects; use vta or a finer tier\n";
}

static Expected<ExitStatus> run(ArrayRef<std::string> Operands) {
  Expected<bool> JSON = PointsTo.wantsJSON();
  if (!JSON)
    return JSON.takeError();
  Expected<StringRef> Text =
      PointsTo.takeOperand(Operands, "a place in the source");
  if (!Text)
    return Text.takeError();
  Expected<Analysis &> Result = load(Operands, Extent::Whole);
  if (!Result)
    return Result.takeError();
  const Program &Input = Result->Input;
  Expected<SourcePlace> Wanted = SourcePlace::parse(Input, *Text);
  if (!Wanted)
    return Wanted.takeError();
  if (Error Failed = checkPlace(Input, *Wanted))
    return Failed;

  Inquiry Questions;
  Questions.AsksForPointersAt = [&](Position Where) {
    return Wanted->contains(Where);
  };
  Result->Options.Questions = &Questions;
  if (Error Failed = solve(*Result))
    return Failed;
  printNotes(Input);

  const CallGraph &Graph = Result->Graph;
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        if (*JSON)
          writePointersAsJSON(Input, Graph, Questions.Pointers, Out);
        else if (!Questions.Pointers)
          writeUnknown(Graph, Out);
        else if (Questions.Pointers->empty())
          Out << "under " << Graph.Requested.name()
              << " no root leads to that code, or its values lead to no "
                 "object\n";
        else
          writePointers(Styler(Input, PointsTo.style()), *Questions.Pointers,
                        Out);
      }))
    return Failed;
  printGapCount(*Result);
  return Questions.Pointers ? ExitStatus::Success : ExitStatus::Unknown;
}
