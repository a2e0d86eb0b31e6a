//===- BDDFile.cpp - bddbddb's .bdd files ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
///   # V0:2 H0:1     each column's physical domain and bits
///   # 0 1           each column's variables, the least significant first
///   # 2
///   2 3             the numbers of nodes and of variables
///   1 0 2           each variable's level
///   2 2 0 1         a node: its number, variable, low child and high child
///   3 0 2 0         children come first, and 0 and 1 are false and true
///
/// A constant is written "0 0 0" or "0 0 1". Without the `#` lines, variables
/// are numbered in the order of the domains that the file `bddinfo` lists.
//===----------------------------------------------------------------------===//

#include "BDDLayout.h"
#include "pta/Datalog/BDDEngine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace pta::datalog {
namespace {

std::string nameOf(const Program &Prog, const Slot &S) {
  return Prog.Domains[S.Name.Domain].Name + utostr(S.Name.Index);
}

StringRef withoutMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

class Reader {
public:
  Reader(const Program &Prog, RelationId Id, std::unique_ptr<MemoryBuffer> File)
      : Prog(Prog), Id(Id), Of(Prog.Relations[Id]), Where(Prog),
        Path(File->getBufferIdentifier()), Rest(withoutMark(File->getBuffer())),
        Last(Rest), Variables(Of.arity()) {
    Sources.AddNewSourceBuffer(std::move(File), SMLoc());
  }

  Expected<Diagram> read();

private:
  Error fail(const Twine &Message) const {
    return errorAt(Sources, SMLoc::getFromPointer(Last.data()), Message);
  }
  Error readNumber(uint64_t &Into, const char *What);
  /// The words of the next line, if it starts with `#`.
  std::optional<SmallVector<StringRef>> readComment();
  Error readHeader();
  Error inferVariables();
  void inventVariables();
  Expected<Diagram> readLevels(uint64_t Count);
  Error readNodes(uint64_t Count, Diagram &Into);

  const Program &Prog;
  RelationId Id;
  const Relation &Of;
  Layout Where;
  SourceMgr Sources;
  StringRef Path, Rest;
  StringRef Last; ///< What was read last, which errors point at.
  std::vector<SmallVector<uint64_t, 16>> Variables; ///< Of each column.
  DenseMap<uint64_t, uint32_t> DepthOf;             ///< Of each variable.
};

} // namespace

Error Reader::readNumber(uint64_t &Into, const char *What) {
  Rest = Rest.drop_while(isSpace);
  Last = Rest.take_until(isSpace);
  Rest = Rest.drop_front(Last.size());
  if (Last.getAsInteger(10, Into) || Into > INT32_MAX)
    return fail(Twine("expected ") + What);
  return Error::success();
}

std::optional<SmallVector<StringRef>> Reader::readComment() {
  Last = Rest = Rest.drop_while(isSpace);
  if (!Rest.consume_front("#"))
    return std::nullopt;
  StringRef Line = Rest.take_until([](char C) { return C == '\n'; });
  Rest = Rest.drop_front(Line.size());
  SmallVector<StringRef> Words;
  SplitString(Line, Words);
  return Words;
}

Error Reader::readHeader() {
  auto Names = readComment();
  if (!Names)
    return Error::success();
  if (Names->size() != Of.arity())
    return fail("the file has " + Twine(Names->size()) + " columns, but '" +
                Of.Name + "' has " + Twine(Of.arity()));

  // As in bddbddb, the physical domains that a program names pick the columns.
  SmallVector<unsigned, 4> Columns;
  for (StringRef Name : *Names)
    for (auto [Column, In] : enumerate(Where.Columns[Id]))
      if (Of.Attributes[Column].Physical && !is_contained(Columns, Column) &&
          Name.split(':').first == nameOf(Prog, Where.Slots[In]))
        Columns.push_back(Column);
  if (Columns.size() != Of.arity())
    Columns = to_vector<4>(seq(Of.arity()));

  for (unsigned Column : Columns) {
    auto Words = readComment();
    if (!Words && Column == Columns.front())
      break;
    if (!Words || Words->empty() || Words->size() > 64)
      return fail("expected '#' and the 1 to 64 variables of a column");
    for (StringRef Word : *Words) {
      Last = Word;
      uint32_t Variable = 0;
      if (Word.getAsInteger(10, Variable))
        return fail("expected a variable");
      if (!DepthOf.try_emplace(Variable).second)
        return fail("variable " + Word + " is listed twice");
      Variables[Column].push_back(Variable);
    }
  }
  return Error::success();
}

Error Reader::inferVariables() {
  SmallString<128> InfoPath = sys::path::parent_path(Path);
  sys::path::append(InfoPath, "bddinfo");
  auto Info = MemoryBuffer::getFile(InfoPath);
  if (!Info)
    return fail("no '#' lines give the columns' variables, and '" + InfoPath +
                "' cannot be read: " + Info.getError().message());

  Table<DomainId, unsigned> Seen(Prog.Domains.size());
  uint64_t Next = 0;
  auto IsDone = [&] {
    return none_of(Variables, [](const auto &Own) { return Own.empty(); });
  };
  for (line_iterator Line(**Info, true, '#'); !Line.is_at_end() && !IsDone();
       ++Line) {
    StringRef Name = getToken(withoutMark(*Line)).first;
    if (Name.empty())
      continue;
    auto Found =
        find_if(Prog.Domains, [&](const Domain &D) { return D.Name == Name; });
    if (Found == Prog.Domains.end())
      return createStringError(InfoPath + ":" + Twine(Line.line_number()) +
                               ": the program has no domain '" + Name + "'");
    DomainId Own = DomainId(Found - Prog.Domains.begin());
    for (auto [In, Numbers] : zip(Where.Columns[Id], Variables))
      if (Where.Slots[In].Name.Domain == Own &&
          Where.Slots[In].Name.Index == Seen[Own])
        append_range(Numbers, seq(Next, Next + bitsOf(*Found)));
    ++Seen[Own];
    Next += bitsOf(*Found);
  }
  return Error::success();
}

/// Gives the columns that have no variables some that no node can test.
void Reader::inventVariables() {
  uint64_t Next = uint64_t(1) << 32;
  for (auto [Column, Numbers] : enumerate(Variables))
    if (Numbers.empty())
      while (Numbers.size() < bitsOf(Prog.domainOf(Id, Column)))
        Numbers.push_back(Next++);
}

Expected<Diagram> Reader::readLevels(uint64_t Count) {
  std::vector<uint64_t> LevelOf;
  while (LevelOf.size() < Count)
    if (Error Failed = readNumber(LevelOf.emplace_back(), "a level"))
      return Failed;
  std::vector<std::tuple<uint64_t, unsigned, unsigned>> Bits;
  for (auto [Column, Numbers] : enumerate(Variables))
    for (auto [Bit, Variable] : enumerate(Numbers))
      Bits.emplace_back(Variable < Count ? LevelOf[Variable] : UINT64_MAX,
                        Column, Bit);
  sort(Bits);
  std::vector<Diagram::Level> Levels;
  for (auto [Level, Column, Bit] : Bits) {
    DepthOf[Variables[Column][Bit]] = Levels.size();
    Levels.push_back({Column, Bit});
  }
  return Diagram(std::move(Levels));
}

Error Reader::readNodes(uint64_t Count, Diagram &Into) {
  DenseMap<uint64_t, Diagram::NodeIndex> Nodes = {{0, Diagram::False},
                                                  {1, Diagram::True}};
  while (Count--) {
    uint64_t Number = 0, Variable = 0;
    if (Error Failed = readNumber(Number, "a node"))
      return Failed;
    if (Nodes.contains(Number))
      return fail("node " + Last + " is defined twice");
    if (Error Failed = readNumber(Variable, "a variable"))
      return Failed;
    auto Depth = DepthOf.find(Variable);
    if (Depth == DepthOf.end())
      return fail("variable " + Last + " is in no column of '" + Of.Name + "'");
    Diagram::Node New = {Depth->second, 0, 0};
    for (Diagram::NodeIndex *Child : {&New.Low, &New.High}) {
      uint64_t Named = 0;
      if (Error Failed = readNumber(Named, "a node"))
        return Failed;
      auto Found = Nodes.find(Named);
      if (Found == Nodes.end())
        return fail("node " + Last + " is not defined yet");
      if (Into.Nodes[Found->second].Level <= New.Level)
        return fail("node " + Last + " is not below its parent");
      *Child = Found->second;
    }
    Into.Root = Nodes[Number] = Into.add(New);
  }
  return Error::success();
}

Expected<Diagram> Reader::read() {
  uint64_t NodeCount = 0, VariableCount = 0, Constant = 0;
  if (Error Failed = readHeader())
    return Failed;
  if (Error Failed = readNumber(NodeCount, "the number of nodes"))
    return Failed;
  if (Error Failed = readNumber(VariableCount, "the number of variables"))
    return Failed;
  if (!NodeCount) {
    if (Error Failed = readNumber(Constant, "0 or 1"))
      return Failed;
    if (VariableCount || Constant > 1)
      return fail("a file with no nodes must be '0 0 0' or '0 0 1'");
  }
  if (NodeCount && Variables.front().empty())
    if (Error Failed = inferVariables())
      return Failed;
  inventVariables();

  Expected<Diagram> Result = readLevels(VariableCount);
  if (!Result)
    return Result;
  Result->Root = Constant;
  if (Error Failed = readNodes(NodeCount, *Result))
    return Failed;
  if (Last = Rest.drop_while(isSpace); !Last.empty())
    return fail("expected the end of the file");
  for (auto [Column, A] : enumerate(Of.Attributes)) {
    const Domain &D = Prog.Domains[A.Domain];
    if (Value Most = Result->maximum(Column); Most >= D.Size)
      return createStringError(Path + ": " + Twine(Most) + " in column '" +
                               A.Name + "' is outside domain '" + D.Name +
                               "', whose size is " + Twine(D.Size));
  }
  return Result;
}

Error readBDDFile(const Program &Prog, RelationId Id, StringRef Path,
                  Engine &Into) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createStringError("cannot read '" + Path +
                             "': " + File.getError().message());
  Expected<Diagram> Tuples = Reader(Prog, Id, std::move(*File)).read();
  if (!Tuples)
    return Tuples.takeError();
  if (auto *Symbolic = dynamic_cast<BDDEngine *>(&Into))
    return Symbolic->addDiagram(Id, *Tuples);

  if (APInt Count = Tuples->count(); Count.ugt(UINT32_MAX))
    return createStringError(Path + ": " + toString(Count, 10, false) +
                             " tuples are too many to store one by one; use "
                             "--engine=bdd");
  std::optional<Error> Problem;
  Tuples->scan([&](ArrayRef<Value> Row) {
    if (Error Failed = Into.addRows(Id, Row))
      Problem = std::move(Failed);
    return !Problem;
  });
  return Problem ? std::move(*Problem) : Error::success();
}

static Diagram diagramOf(const Layout &Where, RelationId Id, Engine &From) {
  if (auto *Symbolic = dynamic_cast<BDDEngine *>(&From))
    return Symbolic->diagram(Id);
  std::vector<Value> Rows;
  SmallVector<std::optional<Value>, 4> All(Where.Columns[Id].size());
  From.scan(Id, All, [&](ArrayRef<Value> Row) {
    append_range(Rows, Row);
    return true;
  });
  return Diagram::fromRows(Where.levelsOf(Id), Rows);
}

void writeBDDFile(const Program &Prog, RelationId Id, Engine &From,
                  raw_ostream &OS) {
  Layout Where(Prog);
  SmallVector<unsigned, 8> Starts = {0}; // Each column's first variable.
  OS << '#';
  for (SlotId In : Where.Columns[Id]) {
    const Slot &S = Where.Slots[In];
    OS << ' ' << nameOf(Prog, S) << ':' << S.Levels.size();
    Starts.push_back(Starts.back() + S.Levels.size());
  }
  for (auto [First, End] : zip(Starts, drop_begin(Starts))) {
    OS << "\n#";
    for (unsigned Variable : seq(First, End))
      OS << ' ' << Variable;
  }

  Diagram Tuples = diagramOf(Where, Id, From);
  if (Tuples.Root <= Diagram::True) {
    OS << "\n0 0 " << Tuples.Root << '\n';
    return;
  }
  auto VariableAt = [&](unsigned Depth) {
    return Starts[Tuples.Levels[Depth].Column] + Tuples.Levels[Depth].Bit;
  };
  std::vector<unsigned> LevelOf(Starts.back());
  for (unsigned Depth : seq(Starts.back()))
    LevelOf[VariableAt(Depth)] = Depth;
  OS << '\n' << Tuples.Nodes.size() - 2 << ' ' << LevelOf.size() << '\n';
  interleave(LevelOf, OS, " ");
  OS << '\n';
  for (auto [Number, N] : drop_begin(enumerate(Tuples.Nodes), 2))
    OS << Number << ' ' << VariableAt(N.Level) << ' ' << N.Low << ' ' << N.High
       << '\n';
}

} // namespace pta::datalog
