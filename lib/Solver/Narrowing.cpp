//===- Narrowing.cpp - Keeps the candidates that can reach their call -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Each round reads the code that is newly reached, lets the flows settle, and
/// binds the candidates that they now admit. Candidates only leave their lists,
/// so the rounds end.
//===----------------------------------------------------------------------===//

#include "Narrowing.h"
#include "pta/Models/Models.h"

using namespace llvm;
using namespace pta;

namespace {

class Narrowing {
public:
  Narrowing(const Program &Input, CallRules &Rules, const TypeSolver &Types,
            ArrayRef<std::unique_ptr<Flow>> Flows,
            const TypeBasedOptions &Options)
      : Input(Input), Rules(Rules), Types(Types), Flows(Flows),
        Options(Options), Result(Input), Shared(Input.Symbols.size()),
        Mentioned(Input.Symbols.size()) {}

  std::optional<Resolution> solve();

private:
  /// A body whose variables have numbers. One more stands for control itself.
  struct Instance {
    SymbolId Function = SymbolId::None;
    const Body *Code = nullptr;
    VarId First = VarId::None;

    VarId var(VarId Id) const {
      return Id == VarId::None ? Id : VarId(raw(First) + raw(Id));
    }
    VarId control() const { return var(VarId(Code->NumVars)); }
  };
  struct PointerCall {
    Instance Caller;
    const Call *Site; ///< Null for the calls of unseen code.
    Call Numbered;
    SiteId Reported;
    ArrayRef<Target> Candidates;
    std::vector<uint32_t> Waiting = {};
    uint64_t Progress = ~0ULL;
  };

  VarId addFragment(uint32_t Size, SymbolId Owner = SymbolId::None);
  void add(Constraint::Kind Op, VarId Value, VarId Base = VarId::None);
  VarId addressOf(SymbolId Id);
  void mention(SymbolId Id);
  void define(SymbolId Id);
  Instance addInstance(SymbolId Function, const Body &Code);
  Instance sharedInstance(SymbolId Function);
  void addCall(const Instance &Caller, const Call &Site);
  void addPointerCall(PointerCall New);
  void call(const Instance &Caller, const Call &Site, SymbolId Callee);
  void callUnseen(const Instance &Caller, const Call &Site);
  void callFromOutside(SymbolId Function);
  void install(const Body &Structor, VarId Object, bool Passing);
  void bindAdmitted(PointerCall &Pending);
  bool isExhausted() const;
  void answerQuestions();

  const Program &Input;
  CallRules &Rules;
  const TypeSolver &Types;
  ArrayRef<std::unique_ptr<Flow>> Flows;
  const TypeBasedOptions &Options;
  Resolution Result;

  Table<SymbolId, Instance> Shared;
  BitVector Mentioned;
  std::vector<Instance> NewInstances;
  std::vector<SymbolId> NewVariables;
  std::vector<PointerCall> PointerCalls;
  DenseSet<uint64_t> Bound;
  std::vector<Constraint> Statements; ///< Of the next fragment.
  uint32_t NumVars = 0;
  uint64_t NumSteps = 0, NumCandidates = 0;
  Step Cause; ///< Of the statements that join fragments.
  /// The pointer calls and the candidates whose reasons are asked for.
  std::vector<std::pair<size_t, Target>> Asked;
  VarId OutsideControl = VarId::None;
  bool HasChanged = false;
};

} // namespace

VarId Narrowing::addFragment(uint32_t Size, SymbolId Owner) {
  auto First = VarId(std::exchange(NumVars, NumVars + Size));
  for (const auto &Each : Flows)
    Each->add(Fragment{First, Size, Statements, Owner});
  NumSteps += Size + Statements.size();
  Statements.clear();
  return First;
}

void Narrowing::add(Constraint::Kind Op, VarId Value, VarId Base) {
  bool NeedsBase = Op == Constraint::Move || Op == Constraint::Load;
  if (Value == VarId::None || (NeedsBase && Base == VarId::None))
    return;
  ++NumSteps;
  for (const auto &Each : Flows)
    Each->join({.Op = Op, .Value = Value, .At = {.Base = Base}}, Cause);
}

void Narrowing::mention(SymbolId Id) {
  if (Input.Symbols[Id].Form != Symbol::Function && !Mentioned[raw(Id)]) {
    Mentioned.set(raw(Id));
    NewVariables.push_back(Id);
  }
}

VarId Narrowing::addressOf(SymbolId Id) {
  mention(Id);
  Statements.push_back(
      {.Op = Constraint::Address, .Value = VarId(NumVars), .Symbol = Id});
  return addFragment(1);
}

/// Says what a symbol that is no function holds, or stands for.
void Narrowing::define(SymbolId Id) {
  const Symbol &Global = Input.Symbols[Id];
  if (Global.Form == Symbol::Variable && Rules.hasBody(Id)) {
    ArrayRef<Pointee> Words = Input.body(Id).Pointees;
    auto Start = VarId(NumVars), Next = Start;
    Statements.push_back(
        {.Op = Constraint::Address, .Value = Start, .Symbol = Id});
    for (const Pointee &Word : Words) {
      mention(Word.Target);
      Next = VarId(raw(Next) + 1);
      Statements.push_back({.Op = Constraint::Address,
                            .Value = Next,
                            .Symbol = Word.Target,
                            .Where = Global.Where});
      Statements.push_back({Constraint::Store,
                            Next,
                            {.Base = Start, .Offset = int32_t(Word.Offset)}});
      Statements.back().Where = Global.Where;
    }
    addFragment(Words.size() + 1, Id);
    return;
  }
  VarId Address = addressOf(Id);
  Cause = {Step::Assign, Id, Global.Where};
  if (Global.Form == Symbol::Section) {
    for (const Pointee &Entry : Input.body(Id).Pointees)
      add(Constraint::Move, Address, addressOf(Entry.Target));
  } else if (Global.Form == Symbol::IFunc ? Rules.hasBody(Global.Target)
                                          : Rules.modelOf(Id) != nullptr) {
    Instance Source =
        sharedInstance(Global.Form == Symbol::IFunc ? Global.Target : Id);
    add(Constraint::Move, Address, Source.var(Source.Code->Result));
  } else if (!Rules.isRuntimeClass(Id)) {
    add(Constraint::Unknown, Address);
  }
}

Narrowing::Instance Narrowing::addInstance(SymbolId Function,
                                           const Body &Code) {
  Instance New{Function, &Code, VarId(NumVars)};
  bool IsModel = !Rules.hasBody(Function);
  for (Constraint Statement : Code.Constraints) {
    Statement.Value = New.var(Statement.Value);
    Statement.At.Base = New.var(Statement.At.Base);
    // A model knows the layout of what it accesses by offset alone.
    if (IsModel && Statement.At.Use == Path::Typed)
      Statement.At.Use = Path::Punned;
    if (IsModel && Statement.Op == Constraint::Escape)
      Result.handOut(Function);
    // The hidden variables of all models are taken for one.
    if (Statement.Op == Constraint::Address && IsModel)
      Statement.Symbol = Program::External;
    else if (Statement.Op == Constraint::Address)
      mention(Statement.Symbol);
    Statements.push_back(Statement);
  }
  addFragment(Code.NumVars + 1, Function);
  Result.Reached[raw(Function)] = !IsModel;
  Cause = {Step::Construct, Function, Input.Symbols[Function].Where};
  if (!Code.Parameters.empty())
    install(Code, New.var(Code.Parameters.front()), true);
  if (!Code.Calls.empty())
    NewInstances.push_back(New);
  return New;
}

Narrowing::Instance Narrowing::sharedInstance(SymbolId Function) {
  if (!Shared[Function].Code)
    Shared[Function] = addInstance(
        Function, Rules.hasBody(Function) ? Input.body(Function)
                                          : Rules.modelOf(Function)->bodyFor(
                                                {}, Input.PointerSize));
  return Shared[Function];
}

void Narrowing::install(const Body &Structor, VarId Object, bool Passing) {
  for (const Pointee &Installed : Structor.Pointees) {
    if (Installed.Target == SymbolId::None || Object == VarId::None)
      continue;
    mention(Installed.Target);
    for (const auto &Each : Flows)
      Each->install(
          Object,
          {Step::Construct, Cause.Within, Cause.Where, Installed.Target},
          Passing);
  }
}

void Narrowing::addPointerCall(PointerCall New) {
  append_range(New.Waiting, seq<uint32_t>(0, New.Candidates.size()));
  NumCandidates += New.Candidates.size();
  PointerCalls.push_back(std::move(New));
}

void Narrowing::addCall(const Instance &Caller, const Call &Site) {
  bool Named = Site.Form == Call::Direct;
  if (Named && Input.Symbols[Site.Callee].Form == Symbol::Function)
    return call(Caller, Site, Site.Callee);
  SiteId Reported =
      Rules.hasBody(Caller.Function)
          ? Result.site(Caller.Function, &Site - Caller.Code->Calls.data(),
                        Site.Where)
          : Result.site(Caller.Function, 0, {});
  TypeSolver::Candidates Found = Types.candidatesOf(Site);
  Result.open(Reported, Found.Open);
  if (Found.Open != OpenReason::Complete)
    callUnseen(Caller, Site);
  Call Numbered = Site;
  Numbered.Pointer = Named ? addressOf(Site.Callee) : Caller.var(Site.Pointer);
  Numbered.NonVirtual = Caller.var(Site.NonVirtual);
  if (Numbered.Pointer != VarId::None || Numbered.NonVirtual != VarId::None)
    addPointerCall({Caller, &Site, Numbered, Reported, Found.Targets});
}

void Narrowing::call(const Instance &Caller, const Call &Site,
                     SymbolId Callee) {
  ArrayRef<Argument> Arguments = Caller.Code->argumentsOf(Site);
  const Model *Known = Rules.hasBody(Callee) ? nullptr : Rules.modelOf(Callee);
  if (!Rules.hasBody(Callee) && !Known) {
    Result.Unseen.set(raw(Callee));
    return callUnseen(Caller, Site);
  }
  // Shared by all its callers, `malloc` would return one object.
  Instance Entered =
      Known && Rules.hasBody(Caller.Function)
          ? addInstance(Callee, Known->bodyFor(Arguments, Input.PointerSize))
          : sharedInstance(Callee);
  Cause = {Step::Pass, Caller.Function, Site.Where, Callee};
  add(Constraint::Move, Entered.control(), Caller.control());
  if (Site.Form == Call::Resume)
    return;
  Rules.forEachBinding(
      Site, Callee, *Entered.Code, [&](size_t Index, VarId To, bool Contents) {
        add(Contents ? Constraint::Load : Constraint::Move, Entered.var(To),
            Caller.var(Arguments[Index].Value));
      });
  Cause.Form = Step::Return;
  add(Constraint::Move, Caller.var(Site.Result),
      Entered.var(Entered.Code->Result));
  if (Rules.completesObject(Site, Callee))
    install(*Entered.Code, Caller.var(Arguments.front().Value), false);
}

void Narrowing::callUnseen(const Instance &Caller, const Call &Site) {
  Cause = {Step::Escape, Caller.Function, Site.Where, Site.Callee};
  add(Constraint::Move, OutsideControl, Caller.control());
  for (const Argument &Passed : Caller.Code->argumentsOf(Site))
    add(Constraint::Escape, Caller.var(Passed.Value));
  Cause.Form = Step::Arrive;
  add(Constraint::Unknown, Caller.var(Site.Result));
}

void Narrowing::callFromOutside(SymbolId Function) {
  Instance Callee = sharedInstance(Function);
  Cause = {Step::Arrive, Function, Input.Symbols[Function].Where};
  add(Constraint::Move, Callee.control(), OutsideControl);
  for (VarId Parameter : Callee.Code->Parameters)
    add(Constraint::Unknown, Callee.var(Parameter));
  add(Constraint::Unknown, Callee.var(Callee.Code->VarArgs));
  Cause.Form = Step::Escape;
  add(Constraint::Escape, Callee.var(Callee.Code->Result));
  if (!Callee.Code->Parameters.empty() &&
      !Input.Symbols[Function].is(Symbol::Destructor))
    install(*Callee.Code, Callee.var(Callee.Code->Parameters.front()), false);
}

void Narrowing::bindAdmitted(PointerCall &Pending) {
  uint64_t Progress = 0;
  for (const auto &Each : Flows)
    Progress += Each->progress(Pending.Numbered);
  if (std::exchange(Pending.Progress, Progress) == Progress)
    return;
  NumSteps += Pending.Waiting.size();
  erase_if(Pending.Waiting, [&](uint32_t Index) {
    const Target &Candidate = Pending.Candidates[Index];
    if (!all_of(Flows, [&](const auto &Each) {
          return Each->admits(Pending.Numbered, Candidate);
        }))
      return false;
    if (!Bound.insert(pairKey(&Pending - PointerCalls.data(), Candidate.Callee))
             .second)
      return true;
    HasChanged = true;
    if (Result.addTarget(Pending.Reported, Candidate) &&
        wantsReasons(Options.Questions) &&
        Options.Questions->AsksWhy(Result.Sites[Pending.Reported].Caller,
                                   Candidate.Callee))
      Asked.emplace_back(&Pending - PointerCalls.data(), Candidate);
    Result.Sites[Pending.Reported].IsVirtual |=
        Candidate.VTable != SymbolId::None;
    Pending.Site ? call(Pending.Caller, *Pending.Site, Candidate.Callee)
                 : callFromOutside(Candidate.Callee);
    return true;
  });
}

bool Narrowing::isExhausted() const {
  constexpr uint64_t BytesPerVariable = 96, BytesPerCandidate = 48;
  return NumSteps > Options.Limit.Steps ||
         NumVars * BytesPerVariable + NumCandidates * BytesPerCandidate >
             Options.Limit.Bytes;
}

void Narrowing::answerQuestions() {
  for (const auto &[Index, Candidate] : Asked) {
    const Resolution::Site &From = Result.Sites[PointerCalls[Index].Reported];
    Derivation Found{From.Caller, From.Index, Candidate.Callee, {}};
    for (const auto &Each : Flows)
      append_range(Found.Steps,
                   Each->explain(PointerCalls[Index].Numbered, Candidate));
    Options.Questions->Derivations.push_back(std::move(Found));
  }
}

std::optional<Resolution> Narrowing::solve() {
  OutsideControl = addFragment(1);
  Call FromOutside{.Form = Call::Indirect, .Pointer = addFragment(1)};
  Cause = {Step::Load, Program::External};
  add(Constraint::Unknown, FromOutside.Pointer);
  addPointerCall({{},
                  nullptr,
                  FromOutside,
                  Resolution::FromUnseenCode,
                  Types.calledByUnseenCode()});
  Cause = {Step::Escape, Program::External};
  for (SymbolId Id : Types.escapedByName())
    add(Constraint::Escape, addressOf(Id));
  for (const Root &Entry : Input.Roots)
    if (Input.Symbols[Entry.Symbol].Form == Symbol::Function &&
        Rules.hasBody(Entry.Symbol)) {
      sharedInstance(Entry.Symbol);
      if (Entry.getsUnknownArguments())
        callFromOutside(Entry.Symbol);
    }
  do {
    while (!NewInstances.empty() || !NewVariables.empty()) {
      for (const Instance &Caller : std::exchange(NewInstances, {}))
        for (const Call &Site : Caller.Code->Calls)
          addCall(Caller, Site);
      for (SymbolId Id : std::exchange(NewVariables, {}))
        define(Id);
    }
    if (isExhausted())
      return std::nullopt;
    for (const auto &Each : Flows)
      Each->settle();
    for (PointerCall &Pending : PointerCalls)
      if (!Pending.Waiting.empty())
        bindAdmitted(Pending);
  } while (std::exchange(HasChanged, false));
  answerQuestions();
  return std::move(Result);
}

std::optional<Resolution> pta::narrow(const Program &Input, CallRules &Rules,
                                      const TypeSolver &Types,
                                      ArrayRef<std::unique_ptr<Flow>> Flows,
                                      const TypeBasedOptions &Options) {
  return Narrowing(Input, Rules, Types, Flows, Options).solve();
}
