//===- ModelFile.cpp - Reads the YAML of a model file ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ModelFile.h"
#include "NameIndex.h"
#include "pta/Models/YAMLReader.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

namespace {

class Reader : YAMLReader {
public:
  Reader(MemoryBufferRef File, Checks Wanted, StringSaver &Saver)
      : YAMLReader(File, Saver), Wanted(Wanted) {}

  Expected<std::vector<ModelEntry>> read();

private:
  void readNames(yaml::Node &Node, std::vector<StringRef> &Names);
  void checkName(StringRef Name, const char *Source);
  void checkEffects(ArrayRef<EffectText> Effects);
  void readEntry(yaml::Node &Node);

  Checks Wanted;
  std::vector<ModelEntry> Entries;
  DenseSet<StringRef> NamesSeen;
};

} // namespace

void Reader::readNames(yaml::Node &Node, std::vector<StringRef> &Names) {
  for (const Scalar &Item : readTexts(Node)) {
    for (StringRef Rest = Item.Text; !Rest.empty();) {
      StringRef Name = Rest.take_until(isSpace);
      Rest = Rest.substr(Name.size() + 1);
      if (Name.empty())
        continue;
      Names.push_back(Name);
      if (Wanted == Checks::NamesAndEffects)
        checkName(Name, Item.Source);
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
                 for (const Scalar &Item : readTexts(Value))
                   Entry.Effects.push_back({Item.Text, Item.Source});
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

Expected<std::vector<ModelEntry>> Reader::read() {
  if (Error Failed =
          readList("models", [&](yaml::Node &Item) { readEntry(Item); }))
    return Failed;
  return std::move(Entries);
}

Expected<std::vector<ModelEntry>>
pta::readModelFile(MemoryBufferRef File, Checks Wanted, StringSaver &Saver) {
  return Reader(File, Wanted, Saver).read();
}
