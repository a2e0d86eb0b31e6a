//===- YAMLReader.cpp - What model and policy files share -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Models/YAMLReader.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace pta;

unsigned YAMLReader::lineOf(const char *Source) const {
  const char *Start = File.getBufferStart();
  return 1 + std::count(Start, Source ? Source : Start, '\n');
}

void YAMLReader::fail(const char *Source, const Twine &Cause,
                      unsigned LinesDown) {
  if (Failure.empty())
    Failure = (File.getBufferIdentifier() + ":" +
               Twine(lineOf(Source) + LinesDown) + ": " + Cause)
                  .str();
}

void YAMLReader::forEachKey(yaml::Node *Node, StringRef What,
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
    CurrentKey = At.getSourceRange().Start.getPointer();
    if (Known == Keys.end())
      fail(At, "unknown key '" + Name + "'; expected " + join(Keys, ", "));
    else if (is_contained(Seen, *Known))
      fail(At, "the key '" + Name + "' appears twice");
    else if (yaml::Node *Value = Pair.getValue())
      Visit(Seen.emplace_back(*Known), *Value);
  }
}

std::vector<YAMLReader::Scalar> YAMLReader::readTexts(yaml::Node &Node) {
  std::vector<Scalar> Texts;
  const char *Source = Node.getSourceRange().Start.getPointer();
  if (auto *Plain = dyn_cast<yaml::ScalarNode>(&Node)) {
    SmallString<1024> Storage;
    Texts.push_back({Saver.save(Plain->getValue(Storage)), Source});
  } else if (auto *Block = dyn_cast<yaml::BlockScalarNode>(&Node)) {
    Texts.push_back({Saver.save(Block->getValue()), Source});
  } else if (auto *List = dyn_cast<yaml::SequenceNode>(&Node)) {
    for (yaml::Node &Item : *List)
      append_range(Texts, readTexts(Item));
  } else if (auto *Alias = dyn_cast<yaml::AliasNode>(&Node)) {
    if (!Anchors.contains(Alias->getName()))
      fail(Alias->getName().data(),
           "YAML reads '*" + Alias->getName() +
               "' as an alias; put the text in quotes");
    Texts = Anchors.lookup(Alias->getName());
  } else if (!isa<yaml::NullNode>(Node)) {
    fail(Node, "expected text or a list");
  }
  if (!Node.getAnchor().empty())
    Anchors[Node.getAnchor()] = Texts;
  return Texts;
}

bool YAMLReader::readFlag(yaml::Node &Node) {
  SmallString<8> Storage;
  if (auto *Plain = dyn_cast<yaml::ScalarNode>(&Node))
    if (std::optional<bool> Flag = yaml::parseBool(Plain->getValue(Storage)))
      return *Flag;
  fail(CurrentKey, "expected true or false");
  return false;
}

Error YAMLReader::readList(StringRef Key,
                           function_ref<void(yaml::Node &)> Visit) {
  StringRef Text = File.getBuffer();
  if (hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    fail(nullptr, "the file is in UTF-16; save it as UTF-8");

  SourceMgr Sources;
  Sources.setDiagHandler(
      [](const SMDiagnostic &Problem, void *Self) {
        const char *At = Problem.getLoc().getPointer();
        bool NeedsQuotes = At && (*At == '@' || *At == '*' || *At == '&');
        static_cast<YAMLReader *>(Self)->fail(
            At, "invalid YAML: " + Problem.getMessage() +
                    (NeedsQuotes ? " Put the text in quotes." : ""));
      },
      this);
  yaml::Stream Documents(File, Sources, /*ShowColors=*/false);
  for (yaml::Document &Document : Documents)
    forEachKey(Document.getRoot(), "a mapping", Key,
               [&](StringRef, yaml::Node &Value) {
                 if (auto *List = dyn_cast<yaml::SequenceNode>(&Value))
                   for (yaml::Node &Item : *List)
                     Visit(Item);
                 else if (!isa<yaml::NullNode>(Value))
                   Visit(Value);
               });
  return Failure.empty() ? Error::success() : createStringError(Failure);
}
