//===- Snapshots.cpp - Takes a graph from an analysis or from JSON --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "pta/Report/Changes.h"
#include "pta/Report/Gaps.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace pta;

using NodeId = Snapshot::NodeId;
using ReadItem = function_ref<bool(const json::Object &, json::Path)>;

Build pta::takeSnapshot(const Program &Input, const CallGraph &Graph) {
  Snapshot Taken = {Graph.Requested.name()};
  auto PlaceOf = [&](Position Where) -> Snapshot::Place {
    if (Where.File == FileId::None)
      return {};
    return {Input.Files[Where.File], Where.Line, Where.Column};
  };
  Table<SymbolId, NodeId> Nodes(Input.Symbols.size(), Snapshot::RootCaller);
  auto NodeOf = [&](SymbolId Id) {
    if (Nodes[Id] == Snapshot::RootCaller)
      Nodes[Id] = Taken.Nodes.add(
          {Input.Symbols[Id].Name, PlaceOf(Input.Symbols[Id].Where)});
    return Nodes[Id];
  };

  Taken.Edges.reserve(Graph.Roots.size() + Graph.Targets.size());
  for (const Root &Entry : Graph.Roots)
    Taken.Edges.push_back({Snapshot::RootCaller, NodeOf(Entry.Symbol), "root"});
  for (const CallSite &Site : Graph.Sites) {
    Snapshot::Edge Call = {
        NodeOf(Site.Caller), {}, nameOf(Site.Kind), PlaceOf(Site.Where)};
    auto Add = [&](SymbolId Callee) {
      Call.Callee = NodeOf(Callee);
      Taken.Edges.push_back(Call);
    };
    for (const Target &Edge : Graph.targetsOf(Site))
      Add(Edge.Callee);
    if (Site.isOpen())
      Add(Program::External);
  }
  return {std::move(Taken), summarizeGaps(Input, Graph)};
}

static StringRef withoutByteOrderMark(MemoryBufferRef File) {
  StringRef Text = File.getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  return Text;
}

bool pta::looksLikeJSON(MemoryBufferRef File) {
  return withoutByteOrderMark(File).ltrim().starts_with("{") ||
         File.getBufferIdentifier().ends_with_insensitive(".json");
}

namespace {

/// As one tree, the JSON of a large program takes thirty times its size. So the
/// objects in the document's arrays are cut out, to be parsed one at a time.
struct Outline {
  explicit Outline(StringRef Text);

  /// The document, with an index into Items for each, and all its line ends.
  std::string Rest;
  std::vector<StringRef> Items;
};

/// Each member returns false once it has reported to its json::Path.
class GraphReader {
public:
  explicit GraphReader(ArrayRef<StringRef> Items) : Items(Items) {}

  bool readDocument(const json::Object &Document, json::Path Path);

  Build Result = {
      {.TierName = "", .Storage = std::make_shared<BumpPtrAllocator>()}, ""};

private:
  /// Reads an array whose objects were cut out.
  bool readItems(const json::Object &Document, StringRef Key, json::Path Path,
                 ReadItem Read);
  bool readText(const json::Object &Parent, StringRef Key, json::Path Path,
                StringRef &Text);
  bool readNode(const json::Object &Parent, StringRef Key, json::Path Path,
                NodeId &Id) const;
  bool readPlace(const json::Object &Parent, json::Path Path,
                 Snapshot::Place &Where);
  bool readSite(const json::Object &Site, json::Path Path);

  ArrayRef<StringRef> Items;
  UniqueStringSaver Saver{*Result.Graph.Storage};
};

} // namespace

Outline::Outline(StringRef Text) {
  static constexpr int ItemDepth = 2;
  size_t Copied = 0, Start = 0, Lines = 0;
  int Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    char Next = Text[At];
    Lines += Next == '\n';
    if (Next == '"') {
      while (++At < Text.size() && Text[At] != '"')
        At += Text[At] == '\\';
    } else if ((Next == '{' || Next == '[') && Depth++ == ItemDepth) {
      Start = At;
      Lines = 0;
    } else if ((Next == '}' || Next == ']') && --Depth == ItemDepth) {
      (Rest += Text.slice(Copied, Start)) += std::to_string(Items.size());
      Rest.append(Lines, '\n');
      Copied = At + 1;
      Items.push_back(Text.slice(Start, Copied));
    }
  }
  Rest += Text.substr(Copied);
}

static bool
readArray(const json::Object &Parent, StringRef Key, json::Path Path,
          function_ref<bool(const json::Value &, json::Path)> Read) {
  json::Path ListPath = Path.field(Key);
  const json::Array *List = Parent.getArray(Key);
  if (!List) {
    ListPath.report("expected an array");
    return false;
  }
  return all_of(seq(List->size()), [&](size_t Index) {
    return Read((*List)[Index], ListPath.index(Index));
  });
}

static bool readObject(const json::Value &Item, json::Path Path,
                       ReadItem Read) {
  if (!Item.getAsObject())
    Path.report("expected an object");
  return Item.getAsObject() && Read(*Item.getAsObject(), Path);
}

static bool readEach(const json::Object &Parent, StringRef Key, json::Path Path,
                     ReadItem Read) {
  return readArray(Parent, Key, Path,
                   [&](const json::Value &Item, json::Path At) {
                     return readObject(Item, At, Read);
                   });
}

bool GraphReader::readItems(const json::Object &Document, StringRef Key,
                            json::Path Path, ReadItem Read) {
  return readArray(
      Document, Key, Path, [&](const json::Value &Mark, json::Path At) {
        uint64_t Index = Mark.getAsUINT64().value_or(Items.size());
        std::optional<json::Value> Item = expectedToOptional(
            json::parse(Index < Items.size() ? Items[Index] : ""));
        return readObject(std::move(Item).value_or(nullptr), At, Read);
      });
}

bool GraphReader::readText(const json::Object &Parent, StringRef Key,
                           json::Path Path, StringRef &Text) {
  std::optional<StringRef> Found = Parent.getString(Key);
  if (Found)
    Text = Saver.save(*Found);
  else
    Path.field(Key).report("expected a string");
  return Found.has_value();
}

bool GraphReader::readNode(const json::Object &Parent, StringRef Key,
                           json::Path Path, NodeId &Id) const {
  int64_t Number = Parent.getInteger(Key).value_or(-1);
  if (Number < 0 || uint64_t(Number) + 1 >= Result.Graph.Nodes.size()) {
    Path.field(Key).report("expected the id of a function");
    return false;
  }
  Id = NodeId(Number + 1);
  return true;
}

bool GraphReader::readPlace(const json::Object &Parent, json::Path Path,
                            Snapshot::Place &Where) {
  const json::Object *Location = Parent.getObject("location");
  if (!Location)
    return true;
  Where.Line = Location->getInteger("line").value_or(0);
  Where.Column = Location->getInteger("column").value_or(0);
  return readText(*Location, "file", Path.field("location"), Where.File);
}

bool GraphReader::readSite(const json::Object &Site, json::Path Path) {
  Snapshot::Edge Call = {};
  return readNode(Site, "caller", Path, Call.Caller) &&
         readText(Site, "kind", Path, Call.Kind) &&
         readPlace(Site, Path, Call.Where) &&
         readEach(Site, "targets", Path,
                  [&](const json::Object &Target, json::Path At) {
                    return readNode(
                        Target, "function", At,
                        Result.Graph.Edges.emplace_back(Call).Callee);
                  });
}

bool GraphReader::readDocument(const json::Object &Document, json::Path Path) {
  Snapshot &Graph = Result.Graph;
  auto ReadFunction = [&](const json::Object &Function, json::Path At) {
    Snapshot::Node &Node = Graph.Nodes.emplace_back();
    return readText(Function, "name", At, Node.Name) &&
           readPlace(Function, At, Node.Where);
  };
  auto ReadRoot = [&](const json::Object &Entry, json::Path At) {
    Graph.Edges.push_back({Snapshot::RootCaller, {}, "root"});
    return readNode(Entry, "function", At, Graph.Edges.back().Callee);
  };
  auto ReadSite = [&](const json::Object &Site, json::Path At) {
    return readSite(Site, At);
  };
  size_t NumGaps = 0;
  auto CountGap = [&](const json::Object &, json::Path) {
    return ++NumGaps != 0;
  };
  StringRef TierName;
  if (!readText(Document, "requestedTier", Path, TierName) ||
      !readItems(Document, "functions", Path, ReadFunction) ||
      !readItems(Document, "roots", Path, ReadRoot) ||
      !readItems(Document, "sites", Path, ReadSite) ||
      !readItems(Document, "gaps", Path, CountGap))
    return false;
  Graph.TierName = TierName;
  Result.Gaps = NumGaps ? counted(NumGaps, "gap") : "no gaps";
  return true;
}

Expected<Build> pta::readSnapshot(MemoryBufferRef File) {
  auto Fail = [&](const Twine &Cause) {
    return createStringError(File.getBufferIdentifier() + ": " + Cause);
  };
  Outline Parts(withoutByteOrderMark(File));
  Expected<json::Value> Parsed = json::parse(Parts.Rest);
  if (!Parsed) {
    // Of `[line:column, byte=N]: cause`, only the line is that of the file.
    std::string Message = toString(Parsed.takeError());
    return Fail("not JSON: line " +
                StringRef(Message).drop_front().split(':').first + ": " +
                StringRef(Message).split("]: ").second);
  }
  const json::Object *Document = Parsed->getAsObject();
  if (!Document || Document->getString("format") != "pta-graph")
    return Fail("not a graph from 'pta graph --format=json'");
  if (Document->getInteger("version") != 1)
    return Fail("this pta reads only version 1 of the format pta-graph");
  GraphReader Reader(Parts.Items);
  json::Path::Root Path("graph");
  if (!Reader.readDocument(*Document, Path))
    return Fail(toString(Path.getError()));
  return std::move(Reader.Result);
}
