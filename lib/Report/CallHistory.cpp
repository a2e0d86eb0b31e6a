//===- CallHistory.cpp - One call, from tier to tier ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CallHistory.h"
#include "JSONValues.h"
#include "Listing.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace pta;

/// Whether \p Fine only takes targets away from \p Coarse, given the budget.
static bool refines(Tier Fine, Tier Coarse) {
  switch (Coarse.Form) {
  case Tier::CHA:
  case Tier::RTA:
  case Tier::VTA:
  case Tier::Andersen:
    return Fine.Form > Coarse.Form;
  case Tier::Steensgaard:
    return Fine.Form >= Tier::Andersen;
  case Tier::Call:
  case Tier::Object:
  case Tier::Type:
    return Fine.Form == Coarse.Form && Fine.Depth > Coarse.Depth;
  case Tier::Direct:
  case Tier::XTA:
  case Tier::Selective:
    break;
  }
  return false;
}

void CallHistory::add(const CallGraph &Graph) {
  Step New{Graph.Requested};
  if (const CallSite *Site = findSite(Graph, Id.Caller, Id.Index)) {
    New.Open = Site->Open;
    if (Site->Coarsened)
      New.CoarsenedTo = Graph.Answered;
    for (const Target &Edge : Graph.targetsOf(*Site))
      New.Targets.push_back(Input.Symbols[Edge.Callee].Name);
    llvm::sort(New.Targets);
  }
  auto Base = find_if(reverse(Steps), [&](const Step &Earlier) {
    return refines(New.Rung, Earlier.Rung);
  });
  if (Base != Steps.rend()) {
    New.Base = Base->Rung;
    std::ranges::set_difference(Base->Targets, New.Targets,
                                std::back_inserter(New.Removed));
    std::ranges::set_difference(New.Targets, Base->Targets,
                                std::back_inserter(New.Added));
  }
  Steps.push_back(std::move(New));
}

StringRef CallHistory::Step::state() const {
  return Open ? nameOf(*Open) : "unreachable";
}

Position CallHistory::where() const {
  return Input.body(Id.Caller).Calls[Id.Index].Where;
}

std::string CallHistory::location() const {
  TextBuffer Result(escaped(Input.Files[where().File]));
  appendLine(Result, where());
  return std::string(Result);
}

static void writeNames(StringRef Mark, ArrayRef<StringRef> Names,
                       raw_ostream &Out) {
  for (StringRef Name : Names)
    Out << "      " << Mark << ' ' << escaped(demangle(Name)) << '\n';
}

void CallHistory::writeText(const Step &Entry, raw_ostream &Out) const {
  Out << "  " << left_justify(Entry.Rung.name(), 12) << ' '
      << (Entry.Open ? counted(Entry.Targets.size(), "target")
                     : "the caller is unreachable");
  if (!Entry.Removed.empty())
    Out << "; removes " << Entry.Removed.size() << " from "
        << Entry.Base->name();
  if (!Entry.Added.empty())
    Out << "; adds " << Entry.Added.size() << " to " << Entry.Base->name();
  if (Entry.Open && Entry.Base && Entry.Removed.empty() && Entry.Added.empty())
    Out << ", as " << Entry.Base->name();
  if (Entry.CoarsenedTo)
    Out << "  [coarsened to " << Entry.CoarsenedTo->name() << ']';
  if (Entry.Open && Entry.Open != OpenReason::Complete)
    Out << "  [open: " << Entry.state() << ']';
  Out << '\n';
  if (!Entry.Base)
    writeNames("->", Entry.Targets, Out);
  writeNames("-", Entry.Removed, Out);
  writeNames("+", Entry.Added, Out);
}

void CallHistory::writeText(raw_ostream &Out) const {
  Out << location() << ": call in "
      << escaped(demangle(Input.Symbols[Id.Caller].Name)) << '\n';
  std::optional<Names> Kept;
  for (const Step &Entry : Steps) {
    writeText(Entry, Out);
    if (Entry.Rung.Form == Tier::Direct)
      continue;
    if (!Kept)
      Kept = Entry.Targets;
    llvm::erase_if(*Kept, [&](StringRef Name) {
      return !llvm::binary_search(Entry.Targets, Name);
    });
  }
  if (!Kept)
    return;
  Out << "  " << left_justify("all keep", 12) << " "
      << counted(Kept->size(), "target") << '\n';
  writeNames("->", *Kept, Out);
}

void CallHistory::writeTSV(raw_ostream &Out) const {
  std::string Call = location() + '\t' + escaped(Input.Symbols[Id.Caller].Name);
  for (const Step &Entry : Steps) {
    auto WriteRow = [&](StringRef Callee, StringRef Change) {
      Out << Call << '\t' << Entry.Rung.name() << '\t'
          << (Entry.Base ? Entry.Base->name() : "-") << '\t' << Entry.state()
          << (Entry.CoarsenedTo ? " coarsened\t" : "\t") << escaped(Callee)
          << '\t' << Change << '\n';
    };
    for (StringRef Name : Entry.Targets)
      WriteRow(Name, llvm::binary_search(Entry.Added, Name) ? "added" : "kept");
    for (StringRef Name : Entry.Removed)
      WriteRow(Name, "removed");
    if (Entry.Targets.empty() && Entry.Removed.empty())
      WriteRow("-", "-");
  }
}

void CallHistory::writeJSON(json::OStream &Out) const {
  auto WriteNames = [&](StringRef Key, const Names &List) {
    Out.attributeArray(Key, [&] {
      for (StringRef Name : List)
        Out.value(jsonText(Name));
    });
  };
  auto WriteStep = [&](const Step &Entry) {
    Out.attribute("tier", Entry.Rung.name());
    if (Entry.Base)
      Out.attribute("base", Entry.Base->name());
    Out.attribute("site", Entry.state());
    Out.attribute("coarsened", Entry.CoarsenedTo.has_value());
    WriteNames("targets", Entry.Targets);
    WriteNames("removed", Entry.Removed);
    WriteNames("added", Entry.Added);
  };
  Out.object([&] {
    Out.attribute("caller", jsonText(Input.Symbols[Id.Caller].Name));
    writePosition(Out, "location", Input, where());
    Out.attributeArray("tiers", [&] {
      for (const Step &Entry : Steps)
        Out.object([&] { WriteStep(Entry); });
    });
  });
}
