//===- NamePattern.cpp - Functions as people name them --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Facts/NamePattern.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

static std::string withoutSpaces(StringRef Text) {
  std::string Result = Text.str();
  std::erase_if(Result, isSpace);
  return Result;
}

/// One spelling for a list of types: no spaces, and `const` after its type,
/// where the demangler has it.
static std::string canonicalList(StringRef Text) {
  std::string Result;
  // For each open bracket, whether a `const` waits for the end of its type.
  SmallVector<bool> Waiting = {false};
  while (!(Text = Text.ltrim()).empty()) {
    StringRef Token = Text.take_while(isIdentifierCharacter);
    if (Token.empty())
      Token = Text.take_front();
    Text = Text.drop_front(Token.size());
    if (Token == "const" && !Result.empty() &&
        StringRef("(<,").contains(Result.back())) {
      Waiting.back() = true;
      continue;
    }
    if (StringRef("*&,)>(").contains(Token[0]) &&
        std::exchange(Waiting.back(), false))
      Result += "const";
    if (Token == "(" || Token == "<")
      Waiting.push_back(false);
    else if ((Token == ")" || Token == ">") && Waiting.size() > 1)
      Waiting.pop_back();
    Result += Token;
  }
  return Result == "(void)" ? "()" : Result;
}

static void canonicalize(FunctionName &Name) {
  for (NamePart &Part : Name.Parts) {
    Part.Base = withoutSpaces(Part.Base);
    Part.Arguments = canonicalList(Part.Arguments);
    Part.Parameters = canonicalList(Part.Parameters);
    Part.Qualifiers = withoutSpaces(Part.Qualifiers);
  }
}

static bool isOperator(StringRef Base) {
  return Base.consume_front("operator") && !Base.empty() &&
         !isIdentifierCharacter(Base.front());
}

NamePattern::NamePattern(StringRef Typed)
    : Text(Typed.trim()), Wanted(FunctionName::ofText(Text)),
      IsAnchored(Text.starts_with("::")) {
  findIdentifiers();
  canonicalize(Wanted);
  for (NamePart &Part : Wanted.Parts) {
    // Short names are printed with these, and may be pasted.
    if (Part.Arguments == "<...>")
      Part.Arguments.clear();
    if (Part.Parameters == "(...)")
      Part.Parameters.clear();
  }
  makeGlob();
}

void NamePattern::findIdentifiers() {
  // The words of a demangled name that its mangled name may lack.
  static constexpr StringLiteral Implied =
      "std allocator basic_string_view basic_istream basic_ostream "
      "basic_iostream operator lambda unnamed";
  for (const NamePart &Part : Wanted.Parts) {
    StringRef Rest = StringRef(Part.Base).split('[').first.split('\'').first;
    if (Rest.contains("operator") || Rest.contains(' '))
      continue;
    while (!(Rest = Rest.drop_until(isIdentifierCharacter)).empty()) {
      StringRef Word = Rest.take_while(isIdentifierCharacter);
      if (!Implied.contains(Word))
        Identifiers.push_back(Word.str());
      Rest = Rest.drop_front(Word.size());
    }
  }
}

/// A `*` after a type is a pointer, and the sign of an operator is no wildcard.
void NamePattern::makeGlob() {
  std::string Pattern;
  bool HasWildcard = false;
  auto Append = [&](StringRef Piece, auto IsLiteral) {
    for (auto [At, Character] : enumerate(Piece)) {
      if (StringRef("*?[").contains(Character)) {
        if (IsLiteral(Piece, At))
          Pattern += '\\';
        else
          HasWildcard = true;
      }
      Pattern += Character;
    }
  };
  auto InBase = [](StringRef Base, size_t At) {
    if (Base.substr(At).starts_with("[]") || isOperator(Base))
      return true;
    // A conversion to a pointer.
    return Base.consume_front("operator") && Base.size() > 1 &&
           !Base.starts_with("new") && !Base.starts_with("delete");
  };
  auto InList = [](StringRef List, size_t At) {
    return List[At] == '[' ||
           (List[At] == '*' && (!StringRef("(<,:").contains(List[At - 1]) ||
                                List.substr(At).starts_with("*)(")));
  };
  for (const NamePart &Part : Wanted.Parts) {
    if (&Part != Wanted.Parts.begin())
      Pattern += "::";
    Append(Part.Base, InBase);
    Append(Part.Arguments, InList);
    Append(Part.Parameters, InList);
    Append(Part.Qualifiers, [](StringRef, size_t) { return false; });
  }
  if (!HasWildcard)
    return;
  GlobText = std::make_shared<std::string>(std::move(Pattern));
  Glob = expectedToOptional(GlobPattern::create(*GlobText));
}

static bool matches(const NamePart &Wanted, const NamePart &Part) {
  auto Agree = [](const std::string &Given, const std::string &Actual) {
    return Given.empty() || Given == Actual;
  };
  bool IsAbbreviated =
      Wanted.Base == "basic_" + Part.Base &&
      is_contained({"string", "string_view", "ostream", "istream"}, Part.Base);
  return (Wanted.Base == Part.Base || IsAbbreviated) &&
         Agree(Wanted.Arguments, Part.Arguments) &&
         // C functions and `main` do not have their parameters in their names.
         (Agree(Wanted.Parameters, Part.Parameters) ||
          Part.Parameters.empty()) &&
         Agree(Wanted.Qualifiers, Part.Qualifiers);
}

NamePattern::Match NamePattern::matchParts(const FunctionName &Name) const {
  size_t Size = Wanted.Parts.size();
  if (Size > Name.Parts.size() ||
      !std::ranges::equal(Wanted.Parts, ArrayRef(Name.Parts).take_back(Size),
                          matches))
    return None;
  return Size == Name.Parts.size() ? Whole : IsAnchored ? None : Trailing;
}

/// The glob sees template arguments and parameters only if it has some, or
/// else `*Shape*` would match all that takes a Shape.
NamePattern::Match NamePattern::matchGlob(const FunctionName &Name) const {
  auto Has = [&](std::string NamePart::*Piece) {
    return any_of(Wanted.Parts,
                  [&](const NamePart &Part) { return !(Part.*Piece).empty(); });
  };
  bool WithArguments = Has(&NamePart::Arguments);
  bool WithParameters = Has(&NamePart::Parameters);
  std::string Spelled;
  SmallVector<size_t> Starts;
  for (const NamePart &Part : Name.Parts) {
    if (!Starts.empty())
      Spelled += "::";
    Starts.push_back(Spelled.size());
    Spelled += Part.Base;
    if (WithArguments)
      Spelled += Part.Arguments;
    if (WithParameters)
      Spelled += Part.Parameters;
  }
  if (Has(&NamePart::Qualifiers))
    Spelled += Name.Parts.back().Qualifiers;
  if (Glob->match(Spelled))
    return Whole;
  // `exec*` is not meant for `Task::execute`.
  if (IsAnchored || (Wanted.Parts.size() == 1 &&
                     Wanted.Parts.front().Base != Name.Parts.back().Base))
    return None;
  for (size_t Start : drop_begin(Starts))
    if (Glob->match(StringRef(Spelled).substr(Start)))
      return Trailing;
  return None;
}

NamePattern::Match NamePattern::match(StringRef LinkageName) const {
  if (LinkageName == Text)
    return Whole;
  if (!all_of(Identifiers,
              [&](StringRef Word) { return LinkageName.contains(Word); }))
    return None;
  StringRef Stem = withoutSuffix(LinkageName);
  if (Stem == Text)
    return Whole;
  if (Text.starts_with("_Z"))
    return Glob && Glob->match(LinkageName) ? Whole : None;

  FunctionName Name = FunctionName::ofSymbol(LinkageName);
  // A thunk goes by its linkage name, and `Shape::*` is not meant for it.
  if (Stem.starts_with("_Z") && !Name.IsMangledFunction)
    return Text == "*" ? Whole : None;
  if (!Glob &&
      withoutSpaces(Name.Parts.back().Base) != Wanted.Parts.back().Base)
    return None;
  canonicalize(Name);
  return Glob ? matchGlob(Name) : matchParts(Name);
}

void BestMatches::offer(StringRef LinkageName, SymbolId Id) {
  NamePattern::Match Quality = Pattern.match(LinkageName);
  if (Quality < Best)
    return;
  if (Quality > std::exchange(Best, Quality))
    Found.clear();
  Found.push_back(Id);
}
