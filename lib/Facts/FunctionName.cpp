//===- FunctionName.cpp - A function's name, taken apart ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Facts/FunctionName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include <cstdlib>

using namespace llvm;
using namespace pta;

bool pta::isIdentifierCharacter(char Character) {
  return isAlnum(Character) || Character == '_' || Character == '$' ||
         !isASCII(Character);
}

StringRef pta::withoutSuffix(StringRef Name) {
  if (Name.starts_with("_Z"))
    return Name.split('.').first;
  for (;;) {
    auto [Stem, Suffix] = Name.rsplit('.');
    if (Stem.empty() || Suffix.empty() ||
        !(all_of(Suffix, isDigit) || Suffix == "llvm" || Suffix == "__uniq" ||
          Suffix == "cold" || Suffix == "specialized"))
      return Name;
    Name = Stem;
  }
}

bool pta::isThunk(StringRef Name) {
  return Name.starts_with("_ZTh") || Name.starts_with("_ZTv") ||
         Name.starts_with("_ZTc");
}

bool pta::isInStandardLibrary(StringRef Name) {
  if (!Name.consume_front("_Z"))
    return false;
  Name = Name.ltrim("ZNrVKRO");
  return (Name.size() > 1 && Name[0] == 'S' && isLower(Name[1])) ||
         Name.starts_with("9__gnu_cxx") || Name.starts_with("10__cxxabiv1");
}

bool pta::areVariants(StringRef First, StringRef Second) {
  First = withoutSuffix(First);
  Second = withoutSuffix(Second);
  if (First.size() != Second.size() || !First.starts_with("_Z"))
    return false;
  size_t At = std::ranges::mismatch(First, Second).in1 - First.begin();
  return At < First.size() && isDigit(First[At]) &&
         First.substr(At + 1) == Second.substr(At + 1) &&
         demangle(First) == demangle(Second);
}

static void replaceAll(std::string &Text, StringRef Old, StringRef New) {
  for (size_t At = 0; (At = Text.find(Old, At)) != std::string::npos;
       At += New.size())
    Text.replace(At, Old.size(), New);
}

static std::string simplified(std::string Text) {
  for (size_t At = 0; (At = Text.find("[abi:", At)) != std::string::npos;)
    Text.erase(At, std::min(Text.find(']', At), Text.size()) + 1 - At);
  replaceAll(Text, "(anonymous namespace)::", "");
  if (!StringRef(Text).contains("std::"))
    return Text;
  replaceAll(Text, "std::__cxx11::", "std::");
  replaceAll(Text, "std::__1::", "std::");
  replaceAll(Text, "std::__fs::", "std::");
  replaceAll(Text, "filesystem::__cxx11::", "filesystem::");
  replaceAll(Text, "::_V2::", "::");
  replaceAll(Text, "> >", ">>");
  replaceAll(Text,
             "std::basic_string<char, std::char_traits<char>, "
             "std::allocator<char>>",
             "std::string");
  for (StringRef Class : {"string_view", "ostream", "istream"})
    replaceAll(Text,
               ("std::basic_" + Class + "<char, std::char_traits<char>>").str(),
               ("std::" + Class).str());
  return Text;
}

/// The length of the `operator<<` or the like that starts \p Text, or 0.
static size_t lengthOfOperator(StringRef Text) {
  StringRef Rest = Text;
  if (!Rest.consume_front("operator"))
    return 0;
  Rest = Rest.ltrim();
  size_t Start = Text.size() - Rest.size();
  if (Rest.starts_with("(") || Rest.starts_with("[")) {
    StringRef Close = Rest.drop_front().ltrim();
    bool IsPair = Close.starts_with(")") || Close.starts_with("]");
    return IsPair ? Text.size() - Close.size() + 1 : 0;
  }
  StringRef Sign = Rest.take_front(Rest.find_first_not_of("+-*/%^&|~!=<>,"));
  // Template arguments may follow with no space, as in `operator<<<int>`.
  StringRef After = Rest.drop_front(Sign.size()).ltrim();
  if (Sign.size() > 1 && Sign.back() == '<' && !After.empty() &&
      After.front() != '(' && After.front() != '<')
    Sign = Sign.drop_back();
  return Sign.empty() ? 0 : Start + Sign.size();
}

/// Takes the brackets that start \p Text, with what they hold.
static StringRef takeGroup(StringRef &Text) {
  int Parentheses = 0, Angles = 0;
  size_t End = 0;
  do {
    char Next = Text[End];
    size_t Operator = Next == 'o' && !isIdentifierCharacter(Text[End - 1])
                          ? lengthOfOperator(Text.substr(End))
                          : 0;
    Parentheses += (Next == '(') - (Next == ')');
    if (!Parentheses)
      Angles += (Next == '<') - (Next == '>');
    End += std::max<size_t>(Operator, 1);
  } while (End < Text.size() && (Parentheses > 0 || Angles > 0));
  StringRef Group = Text.take_front(End);
  Text = Text.substr(End);
  return Group;
}

static StringRef takeBase(StringRef &Text) {
  size_t End = lengthOfOperator(Text);
  if (!End && Text.starts_with("operator ")) {
    // `operator new[]`, or a conversion to a type that may have scopes.
    StringRef Rest = Text;
    while (!(Rest = Rest.substr(Rest.find_first_of("<("))).empty() &&
           Rest.front() == '<')
      takeGroup(Rest);
    End = Text.size() - Rest.size();
  } else if (!End) {
    End = std::min(Text.find_first_of("<("), Text.find("::"));
  }
  StringRef Base = Text.take_front(End);
  Text = Text.substr(End).ltrim();
  return Base.trim();
}

static NamePart takePart(StringRef &Text) {
  NamePart Part = {takeBase(Text).str()};
  if (Text.starts_with("<"))
    Part.Arguments = takeGroup(Text);
  while ((Text = Text.ltrim()).starts_with("("))
    Part.Parameters += takeGroup(Text);
  size_t End = Text.find("::");
  Part.Qualifiers = Text.take_front(End).trim();
  Text = Text.substr(End);
  return Part;
}

static FunctionName split(StringRef Text) {
  FunctionName Name;
  Text.consume_front("::");
  do {
    Text = Text.ltrim();
    Name.Parts.push_back(takePart(Text));
  } while (Text.consume_front("::"));
  return Name;
}

/// The name is what follows the last space outside brackets, unless that space
/// belongs to a qualifier or an operator.
static StringRef withoutReturnType(StringRef Text) {
  for (StringRef Rest = Text; !Rest.empty();) {
    StringRef Word = Rest.take_while(isIdentifierCharacter);
    if (Word == "operator")
      break;
    if (!Word.empty()) {
      Rest = Rest.drop_front(Word.size());
    } else if (Rest.front() == '<' || Rest.front() == '(') {
      takeGroup(Rest);
    } else if (Rest.consume_front("::") || Rest.consume_front("~")) {
      Rest = Rest.ltrim();
    } else if (Rest.front() != ' ') {
      Rest = Rest.drop_front();
    } else {
      Rest = Rest.ltrim(" *&");
      Word = Rest.take_while(isIdentifierCharacter);
      if (!Word.empty() && Word != "const" && Word != "volatile")
        Text = Rest;
    }
  }
  return Text;
}

FunctionName FunctionName::ofText(StringRef Text) {
  return split(withoutReturnType(simplified(Text.trim().str())));
}

static std::string adopt(char *Text) {
  std::string Copy = Text ? Text : "";
  std::free(Text);
  return Copy;
}

FunctionName FunctionName::ofSymbol(StringRef LinkageName) {
  std::string Name = withoutSuffix(LinkageName).str();
  if (!LinkageName.starts_with("_Z"))
    return {{NamePart{Name}}};
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Name.c_str()))
    return {{NamePart{Name}}};
  auto Whole = [&] {
    return adopt(Demangler.finishDemangle(nullptr, nullptr));
  };
  if (!Demangler.isFunction())
    return {{NamePart{simplified(Whole())}}};

  std::string Text = adopt(Demangler.getFunctionName(nullptr, nullptr)) +
                     adopt(Demangler.getFunctionParameters(nullptr, nullptr));
  if (Demangler.hasFunctionQualifiers())
    Text += StringRef(Whole()).rsplit(')').second;
  Text = simplified(std::move(Text));
  // The function around a local class is printed with its return type.
  FunctionName Result =
      split(LinkageName.starts_with("_ZZ") ? withoutReturnType(Text)
                                           : StringRef(Text));
  Result.IsMangledFunction = true;
  return Result;
}

std::string FunctionName::str(size_t MaxArguments, size_t MaxParameters) const {
  std::string Text;
  for (const NamePart &Part : Parts) {
    if (&Part != Parts.begin())
      Text += "::";
    Text += Part.Base;
    if (Part.Base.ends_with('<') && !Part.Arguments.empty())
      Text += ' ';
    Text += Part.Arguments.size() > MaxArguments ? "<...>" : Part.Arguments;
    Text += Part.Parameters.size() > MaxParameters ? "(...)" : Part.Parameters;
    if (!Part.Qualifiers.empty())
      Text += ' ' + Part.Qualifiers;
  }
  return Text;
}
