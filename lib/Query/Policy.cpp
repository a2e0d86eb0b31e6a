//===- Policy.cpp - Reads a policy file -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/Policy.h"
#include "pta/Models/YAMLReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

namespace {

class Reader : YAMLReader {
public:
  Reader(MemoryBufferRef File, StringSaver &Saver)
      : YAMLReader(File, Saver), Result{File.getBufferIdentifier().str(), {}} {}

  Expected<Policy> read();

private:
  StringRef readWord(StringRef Key, yaml::Node &Value);
  uint32_t readCount(StringRef Key, yaml::Node &Value);
  std::vector<RuleName> readNames(StringRef Key, yaml::Node &Value);
  void readKey(Rule &New, StringRef Key, yaml::Node &Value);
  void readRule(yaml::Node &Node);

  Policy Result;
};

} // namespace

/// Why \p Name cannot be the name of one function, or nothing. A `forbid` need
/// not match, so such a mistake would let its rule hold.
static StringRef findMistake(StringRef Name) {
  constexpr StringRef Several =
      "looks like several names; write a list, as in [a, b]";
  if (Name.empty())
    return "is empty";
  if (Name.contains('\n'))
    return Several;
  if (Name.count('(') != Name.count(')'))
    return "lacks a parenthesis; put a name that has commas in quotes";
  if (Name.contains("operator"))
    return {};
  if (Name.count('<') != Name.count('>'))
    return "lacks an angle bracket; put a name that has commas in quotes";
  if (Name.find_first_of("(<") != StringRef::npos)
    return {};
  bool HasComma = Name.contains(',') && !Name.contains('{');
  return HasComma || Name.find_first_of(" \t;|") != StringRef::npos
             ? Several
             : StringRef();
}

StringRef Reader::readWord(StringRef Key, yaml::Node &Value) {
  std::vector<Scalar> Texts = readTexts(Value);
  if (Texts.size() == 1 && !Texts.front().Text.trim().empty())
    return Texts.front().Text.trim();
  fail(currentKey(), "'" + Key + "' takes one value");
  return {};
}

uint32_t Reader::readCount(StringRef Key, yaml::Node &Value) {
  uint32_t Count = 0;
  StringRef Word = readWord(Key, Value);
  if (Word.getAsInteger(10, Count) || !Count)
    fail(currentKey(),
         "'" + Key + "' takes a whole number from 1, not '" + Word + "'");
  return Count;
}

std::vector<RuleName> Reader::readNames(StringRef Key, yaml::Node &Value) {
  std::vector<RuleName> Names;
  for (const Scalar &Item : readTexts(Value)) {
    StringRef Name = Item.Text.trim();
    if (StringRef Mistake = findMistake(Name); !Mistake.empty())
      fail(Item.Source, "'" + Name + "' " + Mistake);
    Names.push_back({Name.str(), lineOf(Item.Source)});
  }
  // Having no exceptions is the strictest choice.
  if (Names.empty() && Key != "except-through")
    fail(currentKey(), "'" + Key + "' names no function");
  return Names;
}

void Reader::readKey(Rule &New, StringRef Key, yaml::Node &Value) {
  if (Key == "name") {
    New.Name = readWord(Key, Value);
    if (is_contained(map_range(Result.Rules, std::mem_fn(&Rule::Name)),
                     New.Name))
      fail(currentKey(), "two rules have the name '" + New.Name + "'");
  } else if (Key == "from") {
    New.From = readNames(Key, Value);
  } else if (Key == "forbid") {
    New.Forbid = readNames(Key, Value);
  } else if (Key == "except-through") {
    New.ExceptThrough = readNames(Key, Value);
  } else if (Key == "include-tests") {
    New.IncludeTests = readFlag(Value);
  } else if (Key == "edges") {
    StringRef Word = readWord(Key, Value);
    New.ExactOnly = Word.equals_insensitive("exact");
    if (!New.ExactOnly && !Word.equals_insensitive("all"))
      fail(currentKey(), "'edges' is all or exact, not '" + Word + "'");
  } else if (Key == "max-depth") {
    New.MaxDepth = readCount(Key, Value);
  } else if (Key == "max-paths") {
    New.MaxPaths = readCount(Key, Value);
  } else if (Error Bad =
                 Tier::parse(readWord(Key, Value)).moveInto(New.Precision)) {
    fail(currentKey(), toString(std::move(Bad)));
  }
}

void Reader::readRule(yaml::Node &Node) {
  Rule New;
  const char *Start = nullptr;
  forEachKey(&Node, "a rule",
             {"name", "from", "forbid", "except-through", "include-tests",
              "edges", "max-depth", "max-paths", "tier"},
             [&](StringRef Key, yaml::Node &Value) {
               Start = Start ? Start : currentKey();
               readKey(New, Key, Value);
             });
  if (!Start)
    return fail(Node, "the rule is empty");
  if (New.Name.empty())
    fail(Start, "the rule has no 'name'");
  if (New.Forbid.empty())
    fail(Start, "the rule has no 'forbid'");
  New.Line = lineOf(Start);
  Result.Rules.push_back(std::move(New));
}

Expected<Policy> Reader::read() {
  if (Error Failed =
          readList("rules", [&](yaml::Node &Item) { readRule(Item); }))
    return Failed;
  if (Result.Rules.empty())
    return createStringError(Result.Path + ":1: the policy has no rules");
  return std::move(Result);
}

Expected<Policy> pta::readPolicy(MemoryBufferRef File) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  return Reader(File, Saver).read();
}
