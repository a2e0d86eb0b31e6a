//===- CallTargets.cpp - Shows the targets of each call -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CallTargets.h"
#include "pta/Passes/SiteTag.h"
#include "pta/Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRPrintingPasses.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;

namespace pta {

static StringRef nameOf(const ModuleGraph::Answer &Call, const Target &Edge) {
  return Call.From->Input.Symbols[Edge.Callee].Name;
}

static SmallVector<Target> targetsByName(const ModuleGraph::Answer &Call) {
  SmallVector<Target> Targets(Call.From->Graph.targetsOf(*Call.Site));
  llvm::sort(Targets, [&](const Target &First, const Target &Second) {
    return nameOf(Call, First) < nameOf(Call, Second);
  });
  return Targets;
}

/// Targets go by name: the optimiser may have deleted the function.
static MDNode *describe(const ModuleGraph::Answer &Call, LLVMContext &Context) {
  auto Text = [&](StringRef Value) { return MDString::get(Context, Value); };
  const auto &[Input, Graph] = *Call.From;
  SmallVector<Metadata *> Fields = {Text(nameOf(Call.Site->Kind)),
                                    Text(nameOf(Call.Site->Open))};
  for (const Target &Edge : targetsByName(Call))
    Fields.push_back(MDNode::get(
        Context, {Text(nameOf(Call, Edge)),
                  Text(provenanceOf(Input, Graph, *Call.Site, Edge))}));
  return MDNode::get(Context, Fields);
}

void attachTargets(Module &Source, const ModuleGraph &Graph) {
  LLVMContext &Context = Source.getContext();
  unsigned Kind = Context.getMDKindID("pta.targets");
  for (Function &Caller : Source)
    for (Instruction &Step : instructions(Caller))
      if (auto *Site = dyn_cast<CallBase>(&Step)) {
        const ModuleGraph::Answer *Call = Graph.find(*Site);
        Site->setMetadata(Kind, Call ? describe(*Call, Context) : nullptr);
      }
}

static void print(const ModuleGraph::Answer &Call, raw_ostream &Out) {
  ListSeparator Comma;
  Out << '{';
  for (const Target &Edge : targetsByName(Call))
    printLLVMNameWithoutPrefix(Out << Comma << '@', nameOf(Call, Edge));
  if (Call.Site->isOpen())
    Out << Comma << "<external>} " << nameOf(Call.Site->Open);
  else
    Out << '}';
}

void printTargets(const Module &Source, const ModuleGraph &Graph,
                  raw_ostream &Out) {
  ModuleSlotTracker Slots(&Source, /*ShouldInitializeAllMetadata=*/false);
  for (const Function &Caller : Source) {
    bool HasHeading = false;
    for (const Instruction &Step : instructions(Caller)) {
      const auto *Site = dyn_cast<CallBase>(&Step);
      if (!Site || !callsThroughPointer(*Site))
        continue;
      if (!std::exchange(HasHeading, true)) {
        Slots.incorporateFunction(Caller);
        Caller.printAsOperand(Out << "function ", /*PrintType=*/false, Slots);
        Out << '\n';
      }
      Site->getCalledOperand()->printAsOperand(Out << "  call ",
                                               /*PrintType=*/false, Slots);
      Out << " -> ";
      if (const ModuleGraph::Answer *Call = Graph.find(*Site))
        print(*Call, Out);
      else
        Out << "unreachable";
      Out << '\n';
    }
  }
}

} // namespace pta
