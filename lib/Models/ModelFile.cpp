//===- ModelFile.cpp - Reads the YAML of a model file ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Uses the YAML parser directly, because yaml::Input knows no anchors, no
/// single value in place of a list, and no positions inside a block of text.
//===----------------------------------------------------------------------===//

#include "ModelFile.h"
#include "NameIndex.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace pta;

namespace {

class Reader {
public:
  Reader(MemoryBufferRef File, Checks Wanted, StringSaver &Saver)
      : File(File), Wanted(Wanted), Saver(Saver) {}

  Expected<std::vector<ModelEntry>> read();

private:
  /// Only the first failure is kept.
  void fail(const char *Source, const Twine &Cause, unsigned LinesDown = 0);
  void fail(const yaml::Node &At, const Twine &Cause) {
    fail(At.getSourceRange().Start.getPointer(), Cause);
  }

  void forEachKey(yaml::Node *Node, StringRef What, ArrayRef<StringRef> Keys,
                  function_ref<void(StringRef, yaml::Node &)> Visit);
  void readTexts(yaml::Node &Node, std::vector<EffectText> &Texts);
  bool readFlag(yaml::Node &Node);
  void readNames(yaml::Node &Node, std::vector<StringRef> &Names);
  void checkName(StringRef Name, const char *Source);
  void checkEffects(ArrayRef<EffectText> Effects);
  void readEntry(yaml::Node &Node);
  void readEntries(yaml::Node &Node);

  MemoryBufferRef File;
  Checks Wanted;
  StringSaver &Saver;
  std::vector<ModelEntry> Entries;
  StringMap<std::vector<EffectText>> Anchors;
  DenseSet<StringRef> NamesSeen;
  std::string Failure;
};

} // namespace

void Reader::fail(const char *Source, const Twine &Cause, unsigned LinesDown) {
  if (!Failure.empty())
    return;
  const char *Start = File.getBufferStart();
  size_t Line =
      1 + LinesDown + std::count(Start, Source ? Source : Start, '\n');
  Failure =
      (File.getBufferIdentifier() + ":" + Twine(Line) + ": " + Cause).str();
}

void Reader::forEachKey(yaml::Node *Node, StringRef What,
                        ArrayRef<StringRef> Keys,
                        function_ref<void(StringRef, yaml::Node &)> Visit) {
  auto *Mapping = dyn_cast_or_null<yaml::MappingNode>(Node);
  if (!Mapping)
    return fail(Node ? Node->getSourceRange().Start.getPointer() : nullptr,
                "expected " + What + " with the key '" + Keys.front() + "'");
  SmallVector<StringRef, 4> Seen;
  for (yaml::KeyValueNode &Pair : *Mapping) {
    auto *Key = dyn_cast_or_null<yaml::ScalarNode>(Pair.getKey());
    SmallString<32> Storage;
    StringRef Name = Key ? Key->getValue(Storage) : "";
    const StringRef *Known = find(Keys, Name);
    const yaml::Node &At = Key ? static_cast<yaml::Node &>(*Key) : Pair;
    if (Known == Keys.end())
      fail(At, "unknown key '" + Name + "'; expected " + join(Keys, ", "));
    else if (is_contained(Seen, *Known))
      fail(At, "the key '" + Name + "' appears twice");
    else if (yaml::Node *Value = Pair.getValue())
      Visit(Seen.emplace_back(*Known), *Value);
  }
}

void Reader::readTexts(yaml::Node &Node, std::vector<EffectText> &Texts) {
  size_t First = Texts.size();
  const char *Source = Node.getSourceRange().Start.getPointer();
  if (auto *Scalar = dyn_cast<yaml::ScalarNode>(&Node)) {
    SmallString<1024> Storage;
    Texts.push_back({Saver.save(Scalar->getValue(Storage)), Source});
  } else if (auto *Block = dyn_cast<yaml::BlockScalarNode>(&Node)) {
    Texts.push_back({Saver.save(Block->getValue()), Source});
  } else if (auto *List = dyn_cast<yaml::SequenceNode>(&Node)) {
    for (yaml::Node &Item : *List)
      readTexts(Item, Texts);
  } else if (auto *Alias = dyn_cast<yaml::AliasNode>(&Node)) {
    if (!Anchors.contains(Alias->getName()))
      fail(Alias->getName().data(),
           "YAML reads '*" + Alias->getName() +
               "' as an alias; put the text in quotes");
    append_range(Texts, Anchors.lookup(Alias->getName()));
  } else if (!isa<yaml::NullNode>(Node)) {
    fail(Node, "expected text or a list");
  }
  if (!Node.getAnchor().empty())
    Anchors[Node.getAnchor()].assign(Texts.begin() + First, Texts.end());
}

bool Reader::readFlag(yaml::Node &Node) {
  SmallString<8> Storage;
  if (auto *Scalar = dyn_cast<yaml::ScalarNode>(&Node))
    if (std::optional<bool> Flag = yaml::parseBool(Scalar->getValue(Storage)))
      return *Flag;
  fail(Node, "expected true or false");
  return false;
}

void Reader::readNames(yaml::Node &Node, std::vector<StringRef> &Names) {
  std::vector<EffectText> Texts;
  readTexts(Node, Texts);
  for (const EffectText &Scalar : Texts) {
    for (StringRef Rest = Scalar.Text; !Rest.empty();) {
      StringRef Name = Rest.take_until(isSpace);
      Rest = Rest.substr(Name.size() + 1);
      if (Name.empty())
        continue;
      Names.push_back(Name);
      if (Wanted == Checks::NamesAndEffects)
        checkName(Name, Scalar.Source);
    }
  }
}

void Reader::checkName(StringRef Name, const char *Source) {
  if (Name.find_first_of(":(<") != StringRef::npos)
    fail(Source, "'" + Name + "' is not a linkage name; 'pta gaps' shows them");
  else if (Name.ends_with(",") || (Name.contains(',') && !Name.contains('{')))
    fail(Source, "separate names with spaces, or write a list: [a, b]");
  else if (!NamesSeen.insert(Name).second)
    fail(Source, "'" + Name + "' has two models");
  else if (Error Bad = NameIndex::check(Name))
    fail(Source, "'" + Name + "': " + toString(std::move(Bad)));
}

void Reader::checkEffects(ArrayRef<EffectText> Effects) {
  HiddenVariables Scratch;
  handleAllErrors(
      compileEffects(Effects, {}, sizeof(void *), Scratch).takeError(),
      [&](const EffectError &Bad) {
        fail(Bad.Source, Bad.Cause, Bad.LinesDown);
      });
}

void Reader::readEntry(yaml::Node &Node) {
  ModelEntry &Entry = Entries.emplace_back();
  forEachKey(&Node, "a model",
             {"names", "effects", "allocator", "looks-up-symbols"},
             [&](StringRef Key, yaml::Node &Value) {
               if (Key == "names")
                 readNames(Value, Entry.Names);
               else if (Key == "effects")
                 readTexts(Value, Entry.Effects);
               else if (Key == "allocator")
                 Entry.Allocator = readFlag(Value);
               else
                 Entry.LooksUpSymbols = readFlag(Value);
             });
  if (Entry.Names.empty())
    fail(Node, "the model has no names");
  if (Entry.Allocator && Entry.Effects.empty())
    Entry.Effects.push_back({"return new", nullptr});
  if (Entry.LooksUpSymbols && Entry.Effects.empty())
    Entry.Effects.push_back({"return external", nullptr});
  if (Wanted == Checks::NamesAndEffects)
    checkEffects(Entry.Effects);
}

void Reader::readEntries(yaml::Node &Node) {
  if (auto *List = dyn_cast<yaml::SequenceNode>(&Node)) {
    for (yaml::Node &Item : *List)
      readEntry(Item);
  } else if (!isa<yaml::NullNode>(Node)) {
    readEntry(Node);
  }
}

Expected<std::vector<ModelEntry>> Reader::read() {
  StringRef Text = File.getBuffer();
  if (hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    fail(nullptr, "the file is in UTF-16; save it as UTF-8");

  SourceMgr Sources;
  Sources.setDiagHandler(
      [](const SMDiagnostic &Problem, void *Self) {
        const char *At = Problem.getLoc().getPointer();
        bool NeedsQuotes = At && (*At == '@' || *At == '*' || *At == '&');
        static_cast<Reader *>(Self)->fail(
            At, "invalid YAML: " + Problem.getMessage() +
                    (NeedsQuotes ? " Put the text in quotes." : ""));
      },
      this);
  yaml::Stream Documents(File, Sources, /*ShowColors=*/false);
  for (yaml::Document &Document : Documents)
    forEachKey(Document.getRoot(), "a mapping", {"models"},
               [&](StringRef, yaml::Node &Value) { readEntries(Value); });
  if (!Failure.empty())
    return createStringError(Failure);
  return std::move(Entries);
}

Expected<std::vector<ModelEntry>>
pta::readModelFile(MemoryBufferRef File, Checks Wanted, StringSaver &Saver) {
  return Reader(File, Wanted, Saver).read();
}
