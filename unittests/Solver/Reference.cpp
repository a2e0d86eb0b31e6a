//===- Reference.cpp - Bounds on the call graph of a program --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A pointer is the number of a function or of an object, as its type says. The
/// globals are the first objects.
//===----------------------------------------------------------------------===//

#include "Reference.h"
#include <map>
#include <optional>
#include <random>

using namespace llvm;
using namespace pta;
using namespace pta::test;

static unsigned callNumber(ArrayRef<Statement> Function,
                           const Statement &Site) {
  return std::count_if(Function.begin(), &Site,
                       [](const Statement &Step) { return Step.isCall(); });
}

namespace {

class NaiveSolver {
public:
  explicit NaiveSolver(const RandomProgram &Input)
      : Input(Input), Variables(Input.Functions.size()) {}

  Edges solve() {
    for (auto [Object, Initial] : enumerate(Input.Globals))
      Fields[{Object, 0}] = {Initial};
    while (std::exchange(Changed, false))
      for (unsigned Function : Set(Reached))
        for (const Statement &Step : Input.Functions[Function])
          apply(Function, Step);
    return Found;
  }

private:
  using Set = std::set<unsigned>;

  void include(Set &To, const Set &From) {
    for (unsigned Element : From)
      Changed |= To.insert(Element).second;
  }

  void call(unsigned Caller, const Statement &Site, Set Callees) {
    include(Reached, Callees);
    for (unsigned Callee : Callees) {
      Found.emplace(Caller, callNumber(Input.Functions[Caller], Site), Callee);
      for (auto [Parameter, Passed] : enumerate(Site.Arguments))
        include(Variables[Callee][Parameter], Variables[Caller][Passed]);
      include(Variables[Caller][Site.Value], Variables[Callee][Input.Returned]);
    }
  }

  void apply(unsigned Function, const Statement &Step) {
    Set &Value = Variables[Function][Step.Value];
    Set Other = Variables[Function][Step.Other];
    switch (Step.Op) {
    case Statement::TakeFunction:
    case Statement::TakeGlobal:
      return include(Value, {Step.Index});
    case Statement::Stack:
    case Statement::Heap:
      return include(
          Value, {Objects.emplace(&Step, Input.Globals.size() + Objects.size())
                      .first->second});
    case Statement::Copy:
      return include(Value, Other);
    case Statement::Direct:
      return call(Function, Step, {Step.Index});
    case Statement::Indirect:
      return call(Function, Step, Other);
    default:
      for (unsigned Object : Other) {
        Set &Field = Fields[{Object, Step.Index}];
        if (Step.Op == Statement::Load)
          include(Value, Field);
        else if (Step.Op == Statement::Store)
          include(Field, Value);
        else
          call(Function, Step, Field);
      }
    }
  }

  const RandomProgram &Input;
  std::vector<std::array<Set, NumVariables>> Variables;
  std::map<std::pair<unsigned, unsigned>, Set> Fields;
  std::map<const Statement *, unsigned> Objects;
  Set Reached = {0};
  Edges Found;
  bool Changed = true;
};

class Interpreter {
public:
  Interpreter(const RandomProgram &Input, unsigned Seed)
      : Input(Input), Random(Seed) {}

  Edges run() {
    for (unsigned Initial : Input.Globals)
      Objects.push_back({Initial});
    invoke(0, {}, 0);
    return Found;
  }

private:
  using Pointer = std::optional<unsigned>;
  using Frame = std::array<Pointer, NumVariables>;

  static constexpr unsigned MaxDepth = 4, MaxSteps = 20000;

  Pointer invoke(unsigned Function, Frame Locals, unsigned Depth) {
    ArrayRef<Statement> Code = Input.Functions[Function];
    for (size_t Left = Depth ? 2 * Code.size() : MaxSteps;
         Left && ++Steps < MaxSteps; --Left)
      execute(Function, Code[Random() % Code.size()], Locals, Depth);
    return Locals[Input.Returned];
  }

  void execute(unsigned Function, const Statement &Step, Frame &Locals,
               unsigned Depth) {
    Pointer &Value = Locals[Step.Value];
    Pointer Other = Locals[Step.Other], Callee;
    switch (Step.Op) {
    case Statement::TakeFunction:
    case Statement::TakeGlobal:
      Value = Step.Index;
      break;
    case Statement::Stack:
    case Statement::Heap:
      Value = Objects.size();
      Objects.emplace_back();
      break;
    case Statement::Copy:
      Value = Other;
      break;
    case Statement::Direct:
      Callee = Step.Index;
      break;
    case Statement::Indirect:
      Callee = Other;
      break;
    default:
      if (Other && Step.Op == Statement::Store)
        Objects[*Other][Step.Index] = Value;
      else if (Other)
        (Step.Op == Statement::Load ? Value : Callee) =
            Objects[*Other][Step.Index];
    }
    if (!Callee || Depth == MaxDepth)
      return;
    Found.emplace(Function, callNumber(Input.Functions[Function], Step),
                  *Callee);
    Frame Passed;
    for (auto [Parameter, Variable] : enumerate(Step.Arguments))
      Passed[Parameter] = Locals[Variable];
    Value = invoke(*Callee, Passed, Depth + 1);
  }

  const RandomProgram &Input;
  std::mt19937 Random;
  std::vector<std::array<Pointer, NumFields>> Objects;
  unsigned Steps = 0;
  Edges Found;
};

} // namespace

Edges test::solveNaively(const RandomProgram &Input) {
  return NaiveSolver(Input).solve();
}

Edges test::interpret(const RandomProgram &Input, unsigned Seed) {
  return Interpreter(Input, Seed).run();
}
