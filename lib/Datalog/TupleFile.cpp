//===- TupleFile.cpp - Relations as text ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Datalog/TupleFile.h"
#include "ProgramBuilder.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace pta::datalog {

static Expected<Range> parseField(const SourceMgr &Sources, StringRef Field,
                                  const Domain &Within) {
  if (Field == "*")
    return Range{0, Within.Size - 1};
  auto [First, Last] = Field.split('-');
  Range Result;
  if (Error Failed = valueOfNumber(Sources, {Token::Number, First}, &Within)
                         .moveInto(Result.First))
    return Failed;
  if (First.size() == Field.size())
    return Range{Result.First, Result.First};
  if (Error Failed = valueOfNumber(Sources, {Token::Number, Last}, &Within)
                         .moveInto(Result.Last))
    return Failed;
  if (Result.Last < Result.First)
    return errorAt(Sources, SMLoc::getFromPointer(Field.data()),
                   "this range ends before it starts");
  return Result;
}

/// Leaves \p Row empty if the line is blank or a comment.
static Error parseRow(const Program &Prog, RelationId Id,
                      const SourceMgr &Sources, StringRef Line,
                      SmallVectorImpl<Range> &Row) {
  const Relation &Of = Prog.Relations[Id];
  auto IsBlank = [](char C) { return isSpace(C); };
  Row.clear();
  while (true) {
    Line = Line.drop_while(IsBlank);
    bool AtEnd = Line.empty() || Line.front() == '#';
    if (AtEnd && (Row.empty() || Row.size() == Of.arity()))
      return Error::success();
    if (AtEnd || Row.size() == Of.arity())
      return errorAt(Sources, SMLoc::getFromPointer(Line.data()),
                     "a row of '" + Of.Name + "' has " + Twine(Of.arity()) +
                         (Of.arity() == 1 ? " value" : " values"));
    StringRef Field = Line.take_until(IsBlank);
    Line = Line.drop_front(Field.size());
    Expected<Range> Values =
        parseField(Sources, Field, Prog.domainOf(Id, Row.size()));
    if (!Values)
      return Values.takeError();
    Row.push_back(*Values);
  }
}

Error readTuples(const Program &Prog, RelationId Id, Engine &Into) {
  const Relation &Of = Prog.Relations[Id];
  SmallString<128> Path(Prog.BaseDirectory);
  sys::path::append(Path, Of.Name + ".tuples");
  SourceMgr Sources;
  Expected<StringRef> Text = addTextFile(Sources, Path);
  if (!Text)
    return errorAt(Prog.Sources, Of.Place, toString(Text.takeError()));

  std::vector<Value> Rows;
  SmallVector<Range> Row;
  for (StringRef Rest = *Text, Line; !Rest.empty();) {
    std::tie(Line, Rest) = Rest.split('\n');
    if (Error Failed = parseRow(Prog, Id, Sources, Line.rtrim('\r'), Row))
      return Failed;
    if (all_of(Row, [](Range Each) { return Each.First == Each.Last; }))
      for (Range Each : Row)
        Rows.push_back(Each.First);
    else if (Error Failed = Into.addProduct(Id, Row))
      return errorAt(Sources, SMLoc::getFromPointer(Line.data()),
                     toString(std::move(Failed)));
  }
  return Into.addRows(Id, Rows);
}

void writeTuples(const Program &Prog, RelationId Id, Engine &From,
                 raw_ostream &Out) {
  SmallVector<Attribute, 4> Columns = Prog.Relations[Id].Attributes;
  Out << '#';
  for (Attribute &Each : Columns) {
    for (unsigned Index = 0; !Each.Physical; ++Index)
      if (none_of(Columns, [&](const Attribute &Other) {
            return Other.Domain == Each.Domain && Other.Physical == Index;
          }))
        Each.Physical = Index;
    const Domain &Within = Prog.Domains[Each.Domain];
    Out << ' ' << Within.Name << *Each.Physical << ':'
        << std::max(Log2_64_Ceil(Within.Size), 1U);
  }
  Out << '\n';
  From.scan(Id, SmallVector<std::optional<Value>>(Columns.size()),
            [&](ArrayRef<Value> Row) {
              interleave(Row, Out, " ");
              Out << '\n';
              return true;
            });
}

} // namespace pta::datalog
