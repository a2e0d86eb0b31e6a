//===- RandomProgram.cpp - Well-typed programs from a seed ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "RandomProgram.h"
#include "pta/Facts/BodyBuilder.h"
#include "pta/Facts/Encoding.h"
#include "llvm/Support/StringSaver.h"
#include <random>

using namespace llvm;
using namespace pta;
using namespace pta::test;

static constexpr uint32_t WordSize = 8;
/// Longer than any function that the solver clones.
static constexpr size_t PaddedSize = 128;

RandomProgram::RandomProgram(unsigned Seed) {
  std::mt19937 Random(Seed);
  auto Below = [&](size_t Limit) { return unsigned(Random() % Limit); };
  auto VariableOf = [&](unsigned Type) {
    return Type + NumTypes * Below(NumVariables / NumTypes);
  };
  auto DataPointer = [&] { return VariableOf(Word + Below(NumTypes - Word)); };

  for (auto &Fields : drop_begin(FieldTypes, FirstRecord))
    for (ValueType &Field : drop_begin(Fields))
      Field = ValueType(Below(NumTypes));
  Returned = Below(NumVariables);
  Functions.resize(4 + Below(20));
  for (unsigned &Initial : Globals)
    Initial = Below(Functions.size());

  auto MakeStatement = [&] {
    Statement New{Statement::Kind(Below(Statement::NumKinds)), DataPointer(),
                  DataPointer()};
    switch (New.Op) {
    case Statement::TakeFunction:
      New.Value = VariableOf(Code);
      New.Index = Below(Functions.size());
      break;
    case Statement::TakeGlobal:
      New.Index = VariableOf(typeOf(New.Value));
      break;
    case Statement::Copy:
      New.Value = Below(NumVariables);
      New.Other = VariableOf(typeOf(New.Value));
      break;
    case Statement::Load:
    case Statement::Store:
      New.Index = typeOf(New.Other) == Word ? 0 : Below(NumFields);
      New.Value = VariableOf(FieldTypes[typeOf(New.Other)][New.Index]);
      break;
    case Statement::Direct:
      New.Index = Below(Functions.size());
      break;
    case Statement::Indirect:
      New.Other = VariableOf(Code);
      break;
    default:
      break;
    }
    if (New.isCall()) {
      New.Value = VariableOf(typeOf(Returned));
      for (auto [Type, Passed] : enumerate(New.Arguments))
        Passed = VariableOf(Type);
    }
    if (New.Op == Statement::Method)
      New.Arguments[typeOf(New.Other)] = New.Other;
    return New;
  };
  for (auto [Index, Function] : enumerate(Functions))
    for (unsigned Count = Index ? 1 + Below(Below(2) ? 4 : 20) : 30; Count;
         --Count)
      Function.push_back(MakeStatement());
}

static RecordId recordOf(ValueType Type) {
  return Type < FirstRecord ? RecordId::None : RecordId(Type - FirstRecord);
}

static uint32_t sizeOf(ValueType Type) {
  return Type < FirstRecord ? WordSize : WordSize * NumFields;
}

static Path fieldOf(const Statement &Step) {
  RecordId Record = recordOf(typeOf(Step.Other));
  return {VarId(Step.Other),
          Record == RecordId::None
              ? MemberId::None
              : MemberId(raw(Record) * NumFields + Step.Index)};
}

static constexpr Signature FunctionType = {.Integers = NumTypes,
                                           .Result = Signature::InInteger};

static void lowerCall(const Statement &Step, RandomProgram::Style Form,
                      Body &Out) {
  Call Site = {.Form = Call::Indirect,
               .Type = FunctionType,
               .FirstArgument = uint32_t(Out.Arguments.size()),
               .Result = VarId(Step.Value)};
  if (Step.Op == Statement::Direct) {
    Site.Form = Call::Direct;
    Site.Callee = SymbolId(Step.Index);
  } else if (Step.Op == Statement::Indirect) {
    Site.Pointer = VarId(Step.Other);
  } else {
    Site.Pointer = BodyBuilder(Out, WordSize)
                       .define({.Op = Constraint::Load, .At = fieldOf(Step)});
    if (Form == RandomProgram::Natural)
      Site.Self = VarId(Step.Other);
  }
  for (unsigned Passed : Step.Arguments)
    Out.Arguments.push_back(
        {.Value = VarId(Passed), .FromSelf = VarId(Passed) == Site.Self});
  Out.Calls.push_back(Site);
}

static Constraint lower(const Statement &Step, unsigned FirstGlobal) {
  auto Value = VarId(Step.Value);
  ValueType Type = typeOf(Step.Value);
  switch (Step.Op) {
  case Statement::TakeFunction:
    return {.Op = Constraint::Address,
            .Value = Value,
            .Symbol = SymbolId(Step.Index)};
  case Statement::TakeGlobal:
    return {.Op = Constraint::Address,
            .Value = Value,
            .Symbol = SymbolId(FirstGlobal + Step.Index)};
  case Statement::Stack:
    return {.Op = Constraint::Stack,
            .Value = Value,
            .Record = recordOf(Type),
            .Size = sizeOf(Type)};
  case Statement::Heap:
    return {.Op = Constraint::Heap, .Value = Value, .Size = sizeOf(Type)};
  case Statement::Load:
    return {Constraint::Load, Value, fieldOf(Step)};
  case Statement::Store:
    return {Constraint::Store, Value, fieldOf(Step)};
  default:
    return {Constraint::Move, Value, {VarId(Step.Other)}};
  }
}

Unit RandomProgram::facts(Style Form) const {
  Unit Facts;
  Facts.FromSource = true;
  Facts.Storage = std::make_shared<BumpPtrAllocator>();
  StringSaver Saver(*Facts.Storage);
  auto Define = [&](Symbol New, const Body &Contents) {
    SmallVector<char> Bytes;
    encodeBody(Contents, Bytes);
    New.Linkage = Symbol::Strong;
    New.EncodedBody = Saver.save(StringRef(Bytes.data(), Bytes.size()));
    Facts.Symbols.add(New);
  };

  // The records share a layout, so that only their names keep them apart.
  for (unsigned Type = FirstRecord; Type != NumTypes; ++Type) {
    RecordId Id =
        Facts.Records.add({.Name = Type,
                           .Layout = 2,
                           .Size = sizeOf(ValueType(Type)),
                           .FirstMember = MemberId(Facts.Members.size()),
                           .NumMembers = NumFields});
    for (unsigned Field : seq(NumFields))
      Facts.Members.add({.Form = Member::Pointer,
                         .Named = true,
                         .Parent = Id,
                         .Offset = Field * WordSize,
                         .Size = WordSize,
                         .ElementSize = WordSize});
  }

  for (auto [Index, Function] : enumerate(Functions)) {
    Body Out;
    Out.NumVars = NumVariables;
    for (unsigned Parameter : seq<unsigned>(NumTypes))
      Out.Parameters.push_back(VarId(Parameter));
    Out.Result = VarId(Returned);
    for (const Statement &Step : Function)
      if (Step.isCall())
        lowerCall(Step, Form, Out);
      else
        Out.Constraints.push_back(lower(Step, Functions.size()));
    while (Form == Plain && Out.Constraints.size() < PaddedSize)
      Out.Constraints.push_back({Constraint::Move, Out.addVar(), {VarId(0)}});
    Define({.Name = Index ? Saver.save("f" + Twine(Index)) : "main",
            .Type = FunctionType},
           Out);
  }

  for (auto [Index, Initial] : enumerate(Globals)) {
    Body Out;
    Out.Pointees.push_back({.Target = SymbolId(Initial)});
    Define({.Name = Saver.save("g" + Twine(Index)),
            .Form = Symbol::Variable,
            .Record = recordOf(typeOf(Index)),
            .Size = sizeOf(typeOf(Index))},
           Out);
  }
  return Facts;
}
