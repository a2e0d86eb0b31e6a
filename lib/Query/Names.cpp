//===- Names.cpp - Finds and shows functions by name ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/Names.h"
#include "pta/Facts/NamePattern.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

static constexpr size_t MaxShownArguments = 24;
static constexpr size_t MaxShownParameters = 40;
static constexpr size_t MaxSuggestions = 5;

std::string pta::shortName(const FunctionName &Name) {
  return Name.str(MaxShownArguments, MaxShownParameters);
}

std::string pta::shortName(StringRef LinkageName) {
  return shortName(FunctionName::ofSymbol(LinkageName));
}

static auto functionsOf(const Program &Input) {
  return make_filter_range(
      seq<uint32_t>(1, Input.Symbols.size()), [&Input](uint32_t Index) {
        Symbol::Kind Form = Input.Symbols[SymbolId(Index)].Form;
        return Form == Symbol::Function || Form == Symbol::IFunc;
      });
}

/// Splits `FILE:NAME`. The file is empty if there is none.
static std::pair<StringRef, StringRef> splitFile(StringRef Text) {
  auto [File, Name] = Text.split(':');
  if (Name.empty() || Name.starts_with(":") || !File.contains('.'))
    return {"", Text};
  return {File.trim(), Name.trim()};
}

static bool isInFile(const Program &Input, const Symbol &Function,
                     StringRef File) {
  if (Function.Where.File == FileId::None)
    return false;
  StringRef Path = Input.Files[Function.Where.File];
  return Path.consume_back(File) && (Path.empty() || Path.ends_with("/"));
}

std::vector<SymbolId> pta::findFunctions(const Program &Input, StringRef Text) {
  auto [File, Name] = splitFile(Text.trim());
  BestMatches Matches(Name);
  for (uint32_t Index : functionsOf(Input)) {
    const Symbol &Function = Input.Symbols[SymbolId(Index)];
    if (File.empty() || isInFile(Input, Function, File))
      Matches.offer(Function.Name, SymbolId(Index));
  }
  // The name may be that of an alias.
  if (SymbolId Id = Input.lookup(Text.trim());
      Id != SymbolId::None && Input.Symbols[Id].Form == Symbol::Function &&
      !is_contained(Matches.ids(), Id))
    return {Id};
  return Matches.ids();
}

namespace {

/// Measures how far identifiers are from one that was typed.
class Likeness {
public:
  static constexpr unsigned Unlike = ~0U;

  explicit Likeness(StringRef Typed)
      : Typed(Typed), Limit(std::clamp<size_t>((Typed.size() + 2) / 3, 1, 3)) {}

  unsigned distanceTo(StringRef Word) const {
    if (Word.size() <= Typed.size() + Limit &&
        Typed.size() <= Word.size() + Limit) {
      unsigned Edits = Typed.edit_distance_insensitive(Word, true, Limit);
      if (Edits <= Limit)
        return Edits;
    }
    return Typed.size() > 3 && Word.contains(Typed) ? Limit + 1 : Unlike;
  }

  /// Looks at the identifiers of a mangled name, without demangling it.
  bool occursIn(StringRef Name) {
    if (!Name.starts_with("_Z"))
      return distanceTo(withoutSuffix(Name)) != Unlike;
    for (size_t Size = 0; !(Name = Name.drop_until(isDigit)).empty();) {
      if (Name.consumeInteger(10, Size))
        return false;
      // A number that is no length, as in `Li64E` or `S1_`.
      if (Name.starts_with("E") && Size >= 32)
        continue;
      auto [Entry, New] = Known.try_emplace(Name.take_front(Size));
      if (New)
        Entry->second = distanceTo(Entry->first) != Unlike;
      if (Entry->second)
        return true;
    }
    return false;
  }

private:
  StringRef Typed;
  unsigned Limit;
  DenseMap<StringRef, bool> Known;
};

} // namespace

static StringRef identifierOf(const NamePart &Part) {
  return StringRef(Part.Base).trim("~*?");
}

static std::string lastBases(const FunctionName &Name, size_t Count) {
  return join(map_range(ArrayRef(Name.Parts).take_back(Count),
                        std::mem_fn(&NamePart::Base)),
              "::");
}

std::vector<std::string> pta::nearestNames(const Program &Input,
                                           StringRef Text) {
  Text = splitFile(Text.trim()).second;
  FunctionName Wanted = Text.starts_with("_Z") ? FunctionName::ofSymbol(Text)
                                               : FunctionName::ofText(Text);
  // An operator or a wildcard leaves only its class to go by.
  size_t Size = Wanted.Parts.size(), Back = 1;
  if (Size > 1 && (identifierOf(Wanted.Parts.back()).empty() ||
                   Wanted.Parts.back().Base.starts_with("operator")))
    Back = 2;
  Likeness Like(identifierOf(Wanted.Parts[Size - Back]));
  std::string Typed = lastBases(Wanted, Size);

  std::vector<std::tuple<unsigned, bool, std::string>> Ranked;
  for (uint32_t Index : functionsOf(Input)) {
    StringRef Linkage = Input.Symbols[SymbolId(Index)].Name;
    if (isThunk(Linkage) || !Like.occursIn(Linkage))
      continue;
    FunctionName Name = FunctionName::ofSymbol(Linkage);
    if (Name.Parts.size() >= Back &&
        Like.distanceTo(identifierOf(*(Name.Parts.end() - Back))) !=
            Likeness::Unlike)
      Ranked.emplace_back(
          StringRef(Typed).edit_distance_insensitive(lastBases(Name, Size)),
          isInStandardLibrary(Linkage), shortName(Name));
  }
  sort(Ranked);
  std::vector<std::string> Names;
  for (auto &[Distance, IsStandard, Name] : Ranked)
    if (Names.size() < MaxSuggestions &&
        Distance <= std::get<0>(Ranked.front()) + 2 &&
        !is_contained(Names, Name))
      Names.push_back(std::move(Name));
  return Names;
}

std::string pta::describeMismatch(const Program &Input, StringRef Text) {
  std::string Message = ("'" + Text + "' matches no function").str();
  std::vector<std::string> Names = nearestNames(Input, Text);
  for (auto [Index, Name] : enumerate(Names)) {
    Message += !Index                      ? "; did you mean "
               : Index + 1 == Names.size() ? " or "
                                           : ", ";
    Message += Name;
  }
  return Names.empty() ? Message : Message + "?";
}

Expected<std::vector<SymbolId>> pta::requireFunctions(const Program &Input,
                                                      StringRef Text) {
  std::vector<SymbolId> Found = findFunctions(Input, Text);
  if (Found.empty())
    return createStringError(describeMismatch(Input, Text));
  return Found;
}
