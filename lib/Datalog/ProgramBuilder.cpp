//===- ProgramBuilder.cpp - Domains, relations and names ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ProgramBuilder.h"
#include "pta/Datalog/Provider.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace pta::datalog {

Expected<Value> valueOfNumber(const SourceMgr &Sources, Token Number,
                              const Domain *Within) {
  if (Number.Text.empty() || !all_of(Number.Text, isDigit))
    return errorAt(Sources, Number.place(), "expected a decimal number");
  Value Result = 0;
  if (Number.Text.getAsInteger(10, Result))
    Result = ~Value(0);
  if (Within && Result >= Within->Size)
    return errorAt(Sources, Number.place(),
                   Number.Text + " is outside domain " + Within->Name +
                       ", whose size is " + Twine(Within->Size));
  if (Result > MaxDomainSize)
    return errorAt(Sources, Number.place(), "this number is more than 2^61");
  return Result;
}

Error checkArity(const SourceMgr &Sources, const LiteralSyntax &Atom,
                 const Relation &Of) {
  if (Atom.Terms.size() == Of.arity())
    return Error::success();
  return errorAt(Sources, Atom.Name.place(),
                 "'" + Of.Name + "' has " + Twine(Of.arity()) +
                     (Of.arity() == 1 ? " attribute" : " attributes") +
                     ", not " + Twine(Atom.Terms.size()));
}

void ProgramBuilder::warn(SMLoc Place, const Twine &Message) {
  Prog.Warnings.push_back(
      (describePlace(Prog.Sources, Place) + ": " + Message).str());
}

DomainId ProgramBuilder::addDomain(Domain New, DomainInfo Info) {
  Infos.add(std::move(Info));
  DomainId &Id = DomainIds[New.Name];
  return Id = Prog.Domains.add(std::move(New));
}

DomainId ProgramBuilder::findDomain(StringRef Name) {
  if (auto Found = DomainIds.find(Name); Found != DomainIds.end())
    return Found->second;
  std::optional<Domain> Given =
      Opts.Facts ? Opts.Facts->domain(Name) : std::nullopt;
  if (!Given)
    return DomainId::None;
  Given->Name = Name;
  Given->Size = std::max<Value>(Given->Size, 1);
  return addDomain(std::move(*Given), {DomainInfo::Provided, {}});
}

Error ProgramBuilder::declareDomain(Token Name, Token Size, Token MapFile) {
  Expected<Value> Count = valueOfNumber(Prog.Sources, Size, nullptr);
  if (!Count)
    return Count.takeError();
  if (DomainId Old = findDomain(Name.Text); Old != DomainId::None) {
    if (Infos[Old].Origin == DomainInfo::Provided ||
        Prog.Domains[Old].Size == *Count)
      return Error::success();
    return fail(Name.place(), "domain " + Name.Text + " already has size " +
                                  Twine(Prog.Domains[Old].Size));
  }
  if (*Count == 0)
    return fail(Size.place(), "a domain needs at least one element");
  DomainId Id = addDomain({Name.Text.str(), *Count, {}}, {});
  if (MapFile.Text.empty())
    return Error::success();

  Infos[Id].Origin = DomainInfo::Mapped;
  SmallString<128> Path(
      sys::path::is_absolute(MapFile.Text) ? "" : Prog.BaseDirectory);
  sys::path::append(Path, MapFile.Text);
  if (!sys::fs::exists(Path)) {
    warn(MapFile.place(), "there is no file '" + Path + "', so domain " +
                              Name.Text + " has no names");
    return Error::success();
  }
  SourceMgr Map;
  Expected<StringRef> Text = addTextFile(Map, Path);
  if (!Text)
    return fail(MapFile.place(), toString(Text.takeError()));
  std::vector<std::string> &Names = Prog.Domains[Id].Names;
  for (StringRef Rest = Text->rtrim("\r\n"), Line; !Rest.empty();) {
    std::tie(Line, Rest) = Rest.split('\n');
    if (Names.size() == *Count) {
      warn(MapFile.place(), "'" + Path + "' has more names than domain " +
                                Name.Text + " has elements");
      break;
    }
    Names.emplace_back(Line.rtrim('\r'));
  }
  return Error::success();
}

Error ProgramBuilder::resolveDomain(Token Name, Attribute &Into) {
  // The name of the domain may itself end in digits.
  for (StringRef Stem = Name.Text; !Stem.empty(); Stem = Stem.drop_back()) {
    Into.Domain = findDomain(Stem);
    if (Into.Domain != DomainId::None) {
      StringRef Digits = Name.Text.drop_front(Stem.size());
      uint8_t Index = 0;
      if (Digits.empty())
        return Error::success();
      if (Digits.getAsInteger(10, Index))
        return fail(Name.place(), "physical domains are numbered up to 255");
      Into.Physical = Index;
      return Error::success();
    }
    if (!isDigit(Stem.back()))
      break;
  }
  return fail(Name.place(), "unknown domain '" + Name.Text + "'");
}

RelationId ProgramBuilder::addRelation(Relation New) {
  RelationId &Id = RelationIds[New.Name];
  return Id = Prog.Relations.add(std::move(New));
}

Error ProgramBuilder::declareRelation(Relation Declared) {
  if (auto Old = RelationIds.find(Declared.Name); Old != RelationIds.end())
    return fail(
        Declared.Place,
        "relation '" + Declared.Name + "' already exists, since " +
            describePlace(Prog.Sources, Prog.Relations[Old->second].Place));
  if (Declared.arity() > MaxArity)
    return fail(Declared.Place,
                "a relation has at most " + Twine(MaxArity) + " attributes");
  std::vector<ProvidedAttribute> Given;
  if (Opts.Facts && (Declared.InputTuples || Declared.InputBDD))
    Given = Opts.Facts->attributes(Declared.Name);
  if (!Given.empty()) {
    auto Domains = map_range(Given, std::mem_fn(&ProvidedAttribute::Domain));
    if (!equal(Domains,
               map_range(Declared.Attributes, [&](const Attribute &Each) {
                 return Prog.Domains[Each.Domain].Name;
               })))
      return fail(Declared.Place, "the domains of '" + Declared.Name +
                                      "' are " + join(Domains, ", "));
    Declared.Provided = true;
    Declared.InputTuples = Declared.InputBDD = false;
  }
  addRelation(std::move(Declared));
  return Error::success();
}

Expected<RelationId> ProgramBuilder::findRelation(Token Name) {
  if (auto Found = RelationIds.find(Name.Text); Found != RelationIds.end())
    return Found->second;
  if (!Opts.Facts)
    return RelationId::None;
  Relation New;
  New.Name = Name.Text;
  New.Provided = true;
  New.Place = Name.place();
  for (const ProvidedAttribute &Each : Opts.Facts->attributes(Name.Text)) {
    New.Attributes.push_back({Each.Name, findDomain(Each.Domain), {}});
    if (New.Attributes.back().Domain == DomainId::None)
      return fail(Name.place(), "declare domain " + Each.Domain + " first");
  }
  return New.arity() ? addRelation(std::move(New)) : RelationId::None;
}

Expected<std::optional<Value>> ProgramBuilder::valueOfName(DomainId Id,
                                                           Token Name) {
  Domain &Within = Prog.Domains[Id];
  DomainInfo &Info = Infos[Id];
  for (; Info.NumIndexed < Within.Names.size(); ++Info.NumIndexed)
    Info.Numbers.try_emplace(Within.Names[Info.NumIndexed], Info.NumIndexed);
  std::string Text = Name.unquoted();
  if (auto Found = Info.Numbers.find(Text); Found != Info.Numbers.end())
    return Found->second;

  if (Info.Origin != DomainInfo::Unnamed) {
    std::string Problem =
        ("domain " + Within.Name + " has no element " + Name.Text).str();
    if (Info.Origin == DomainInfo::Mapped && !Opts.Lenient)
      return fail(Name.place(), Problem + " (--lenient adds it)");
    warn(Name.place(), Problem);
    if (Info.Origin == DomainInfo::Provided)
      return std::nullopt;
  }
  if (Within.Names.size() >= Within.Size)
    return fail(Name.place(), "domain " + Within.Name + ", whose size is " +
                                  Twine(Within.Size) + ", has no room for " +
                                  Name.Text);
  Within.Names.push_back(std::move(Text));
  return Within.Names.size() - 1;
}

void ProgramBuilder::addFact(RelationId Id, ArrayRef<Term> Terms) {
  Rule New;
  New.Head = {Literal::Atom, Id, SmallVector<Term, 4>(Terms),
              Prog.Relations[Id].Place};
  Prog.Rules.add(std::move(New));
}

RelationId ProgramBuilder::universe(DomainId Id, SMLoc Place) {
  Relation New;
  New.Name = "domain:" + Prog.Domains[Id].Name;
  if (auto Found = RelationIds.find(New.Name); Found != RelationIds.end())
    return Found->second;
  New.Attributes = {{"element", Id, {}}};
  New.Place = Place;
  RelationId Result = addRelation(std::move(New));
  addFact(Result, Term());
  return Result;
}

Expected<RelationId> ProgramBuilder::embedding(DomainId From, DomainId To,
                                               SMLoc Place) {
  constexpr Value MaxEmbedded = 1 << 20;
  const Domain &Source = Prog.Domains[From];
  Domain &Target = Prog.Domains[To];
  Relation New;
  New.Name = Source.Name + "=>" + Target.Name;
  if (auto Found = RelationIds.find(New.Name); Found != RelationIds.end())
    return Found->second;
  Value Count = Source.Names.empty() ? Source.Size : Source.Names.size();
  if (Count > MaxEmbedded)
    return fail(Place, "'=>' maps at most 2^20 elements");
  if (Target.Names.size() + Count > Target.Size)
    return fail(Place, "domain " + Target.Name + " has no room for the " +
                           Twine(Count) + " elements of " + Source.Name);
  New.Attributes = {{"from", From, {}}, {"to", To, {}}};
  New.Place = Place;
  RelationId Result = addRelation(std::move(New));
  for (Value Each = 0; Each < Count; ++Each) {
    addFact(Result,
            {{Term::Constant, VariableId::None, Each, Place},
             {Term::Constant, VariableId::None, Target.Names.size(), Place}});
    Target.Names.push_back(Each < Source.Names.size()
                               ? Source.Names[Each]
                               : Source.Name + "_" + utostr(Each));
  }
  return Result;
}

Error ProgramBuilder::finish() {
  if (Undefined.empty())
    return stratify(Prog);
  const Relation &First = Prog.Relations[Undefined.front()];
  return fail(First.Place, "unknown relation '" + First.Name + "'");
}

} // namespace pta::datalog
