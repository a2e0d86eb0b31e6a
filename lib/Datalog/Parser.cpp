//===- Parser.cpp - The statements of a Datalog program -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Datalog/Parser.h"
#include "ProgramBuilder.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace pta::datalog {
namespace {

class Parser {
public:
  Parser(Program &Prog, const ParseOptions &Opts)
      : Prog(Prog), Opts(Opts), Builder(Prog, Opts) {}

  Error parse(std::unique_ptr<MemoryBuffer> Text);

private:
  Error parseFile(StringRef Text, StringRef Path);
  Error parseStatement(Lexer &In, StringRef Folder);
  Error parseDirective(Lexer &In, StringRef Folder);
  Error include(Token Name, StringRef Folder);
  Error parseRelation(Lexer &In);
  Error parseRuleOrQuery(Lexer &In);
  Error skipRuleOptions(Lexer &In);
  Error skipPriority(Lexer &In);
  Error unknownOption(Token Option, StringRef Known);
  Error resolveOrder();

  Program &Prog;
  const ParseOptions &Opts;
  ProgramBuilder Builder;
  Token Order;
  /// For each file that was begun, whether it is still being read.
  StringMap<bool> IsOpen;
  unsigned Depth = 0;
};

} // namespace

static std::string pathFrom(StringRef Folder, StringRef Name) {
  SmallString<128> Path(sys::path::is_absolute(Name) ? "" : Folder);
  sys::path::append(Path, Name);
  return std::string(Path);
}

/// The same for all the paths of one file.
static std::string identify(StringRef Path) {
  SmallString<128> Real;
  return sys::fs::real_path(Path, Real) ? Path.str() : std::string(Real);
}

Error Parser::include(Token Name, StringRef Folder) {
  constexpr unsigned MaxDepth = 64;
  std::string Path = pathFrom(Folder, Name.Text);
  if (!sys::fs::exists(Path))
    Path = pathFrom(Prog.BaseDirectory, Name.Text);
  std::optional<StringRef> Bundled;
  if (!sys::fs::exists(Path) && Opts.Bundled)
    Bundled = Opts.Bundled(Name.Text);
  if (Bundled)
    Path = Name.Text;

  if (auto Seen = IsOpen.find(identify(Path)); Seen != IsOpen.end())
    return Seen->second
               ? Builder.fail(Name.place(), "'" + Path + "' includes itself")
               : Error::success();
  if (Depth > MaxDepth)
    return Builder.fail(Name.place(), "includes are nested more than " +
                                          Twine(MaxDepth) + " deep");
  Expected<StringRef> Text =
      Bundled ? addText(Prog.Sources,
                        MemoryBuffer::getMemBufferCopy(*Bundled, Path))
              : addTextFile(Prog.Sources, Path);
  if (!Text)
    return Builder.fail(Name.place(), toString(Text.takeError()));
  return parseFile(*Text, Path);
}

Error Parser::parseDirective(Lexer &In, StringRef Folder) {
  if (In.peek().Kind != Token::Word)
    return In.expected("the name of a directive");
  Token Name = In.take();
  Token Argument = In.takeRestOfLine();
  if (Name.Text == "strict") {
    Builder.Strict = Argument.Text != "no" && Argument.Text != "false";
    return Error::success();
  }
  if (is_contained({"bddminfree", "findbestorder", "incremental", "noisy",
                    "report_stats", "singleignore", "split_all_rules", "trace"},
                   Name.Text))
    return Error::success();
  if (!is_contained(
          {"basedir", "bddcache", "bddnodes", "bddvarorder", "dot", "include"},
          Name.Text))
    return Builder.fail(Name.place(), "unknown directive '." + Name.Text + "'");
  if (Argument.Text.empty())
    return Builder.fail(Argument.place(),
                        "'." + Name.Text + "' needs an argument");

  if (Name.Text == "include")
    return include(Argument, Folder);
  if (Name.Text == "basedir")
    Prog.BaseDirectory = pathFrom(Prog.BaseDirectory, Argument.Text);
  else if (Name.Text == "bddvarorder")
    Order = Argument;
  else if (Name.Text == "dot")
    Builder.warn(Name.place(), "'.dot' is ignored: no graph is drawn");
  else
    return valueOfNumber(Prog.Sources, Argument, nullptr)
        .moveInto(Name.Text == "bddnodes" ? Prog.Hints.Nodes
                                          : Prog.Hints.Cache);
  return Error::success();
}

/// `_` and `x` separate physical domains only after a digit, so that both may
/// be in the name of a domain.
Error Parser::resolveOrder() {
  SmallVector<std::pair<DomainId, unsigned>> Seen;
  char Separator = '_';
  for (StringRef Rest = Order.Text; !Rest.empty();) {
    size_t Length = 1;
    while (Length < Rest.size() &&
           !(isDigit(Rest[Length - 1]) &&
             (Rest[Length] == '_' || Rest[Length] == 'x')))
      ++Length;
    Token Name = {Token::Word, Rest.take_front(Length)};
    Attribute Named;
    if (Error Failed = Builder.resolveDomain(Name, Named))
      return Failed;
    std::pair Physical(Named.Domain, Named.Physical.value_or(0));
    if (is_contained(Seen, Physical))
      return Builder.fail(Name.place(), Name.Text + " is in the order twice");
    Seen.push_back(Physical);
    if (Separator == '_')
      Prog.Hints.Order.emplace_back();
    Prog.Hints.Order.back().push_back({Physical.first, Physical.second});
    Separator = Length < Rest.size() ? Rest[Length] : '_';
    Rest = Rest.substr(Length + 1);
  }
  return Error::success();
}

Error Parser::skipPriority(Lexer &In) {
  In.takeIf("=");
  In.takeIf("-");
  if (In.peek().Kind != Token::Number)
    return In.expected("a priority");
  In.take();
  return Error::success();
}

Error Parser::unknownOption(Token Option, StringRef Known) {
  if (is_contained({"{", "pre", "post"}, Option.Text))
    return Builder.fail(Option.place(), "embedded Java is not supported");
  return Builder.fail(Option.place(),
                      "unknown option '" + Option.Text + "'; " + Known);
}

Error Parser::parseRelation(Lexer &In) {
  Relation New;
  New.Place = In.peek().place();
  New.Name = In.take().Text;
  In.take();
  do {
    Attribute &Column = New.Attributes.emplace_back();
    if (In.peek().Kind != Token::Word)
      return In.expected("the name of an attribute");
    Column.Name = In.take().Text;
    if (!In.takeIf(":") || In.peek().Kind != Token::Word)
      return In.expected("':' and a domain");
    if (Error Failed = Builder.resolveDomain(In.take(), Column))
      return Failed;
  } while (In.takeIf(","));
  if (!In.takeIf(")"))
    return In.expected("',' or ')'");

  while (!In.peek().endsStatement()) {
    Token Option = In.take();
    if (bool *Flag = StringSwitch<bool *>(Option.Text)
                         .Case("input", &New.InputBDD)
                         .Case("inputtuples", &New.InputTuples)
                         .Case("output", &New.OutputBDD)
                         .Case("outputtuples", &New.OutputTuples)
                         .Case("printsize", &New.PrintSize)
                         .Case("printtuples", &New.PrintTuples)
                         .Default(nullptr)) {
      *Flag = true;
    } else if (Option.Text == "pri") {
      if (Error Failed = skipPriority(In))
        return Failed;
    } else if (In.takeIf("<") || In.takeIf("=")) {
      // A hint about the order of two attributes' BDD variables.
      if (In.peek().Kind != Token::Word)
        return In.expected("the name of an attribute");
      In.take();
    } else {
      return unknownOption(Option,
                           "a relation takes input, inputtuples, output, "
                           "outputtuples, printsize and printtuples");
    }
  }
  return Builder.declareRelation(std::move(New));
}

Error Parser::skipRuleOptions(Lexer &In) {
  while (!In.peek().endsStatement()) {
    // Another rule may follow on the line.
    if (Lexer Ahead = In; Ahead.take().Text != "modifies" && Ahead.takeIf("("))
      break;
    Token Option = In.take();
    if (Option.Text == "pri") {
      if (Error Failed = skipPriority(In))
        return Failed;
    } else if (Option.Text == "modifies") {
      bool IsList = In.takeIf("(");
      do {
        if (In.peek().Kind != Token::Word)
          return In.expected("a relation");
        In.take();
      } while (IsList && In.takeIf(","));
      if (IsList && !In.takeIf(")"))
        return In.expected("',' or ')'");
    } else if (Option.Text == "number" || Option.Text == "single") {
      return Builder.fail(Option.place(),
                          "option '" + Option.Text + "' is not supported");
    } else if (!is_contained({"split", "cacheafterrename", "findbestorder",
                              "trace", "tracefull"},
                             Option.Text)) {
      return unknownOption(Option, "a rule takes hints such as split");
    }
  }
  return Error::success();
}

Error Parser::parseRuleOrQuery(Lexer &In) {
  SmallVector<LiteralSyntax, 4> Literals;
  bool HasBody = false;
  do {
    if (Error Failed = In.takeLiteral().moveInto(Literals.emplace_back()))
      return Failed;
    HasBody |= Literals.size() == 1 && In.peek().Text == ":-";
  } while (In.takeIf(HasBody && Literals.size() == 1 ? ":-" : ","));

  if (!HasBody && In.takeIf("?")) {
    SmallVector<StringRef> Hidden;
    if (In.takeIf("project")) {
      while (In.peek().Kind == Token::Word)
        Hidden.push_back(In.take().Text);
      if (!In.takeIf(";"))
        return In.expected("a variable or ';'");
    }
    return Builder.addQuery(Literals, Hidden);
  }
  if (!HasBody && Literals.size() > 1)
    return In.expected("',' or '?'");
  if (!In.takeIf("."))
    return In.expected(HasBody ? "',' or '.'" : "':-', '.' or '?'");
  if (Error Failed = skipRuleOptions(In))
    return Failed;
  return Builder.addRule(Literals.front(), ArrayRef(Literals).drop_front());
}

Error Parser::parseStatement(Lexer &In, StringRef Folder) {
  if (In.takeIf("."))
    return parseDirective(In, Folder);
  Lexer Ahead = In;
  if (Ahead.take().Kind != Token::Word)
    return parseRuleOrQuery(In);
  if (Ahead.peek().Kind == Token::Number) {
    Token Name = In.take();
    Token Size = In.take();
    return Builder.declareDomain(Name, Size, In.takeRestOfLine());
  }
  if (Ahead.peek().Kind == Token::Word || Ahead.peek().endsStatement() ||
      Ahead.peek().Text == "-")
    return Ahead.expected("the size of a domain, or '('");
  if (Ahead.takeIf("(") && Ahead.take().Kind == Token::Word &&
      Ahead.takeIf(":"))
    return parseRelation(In);
  return parseRuleOrQuery(In);
}

Error Parser::parseFile(StringRef Text, StringRef Path) {
  bool &Open = IsOpen[identify(Path)] = true;
  ++Depth;
  for (Lexer In(Prog.Sources, Text); In.peek().Kind != Token::End;) {
    if (In.peek().Kind == Token::EndOfLine)
      In.take();
    else if (Error Failed = parseStatement(In, sys::path::parent_path(Path)))
      return Failed;
  }
  --Depth;
  Open = false;
  return Error::success();
}

Error Parser::parse(std::unique_ptr<MemoryBuffer> Text) {
  std::string Path = Text->getBufferIdentifier().str();
  Prog.BaseDirectory = sys::path::parent_path(Path);
  Expected<StringRef> Body = addText(Prog.Sources, std::move(Text));
  if (!Body)
    return Body.takeError();
  if (Error Failed = parseFile(*Body, Path))
    return Failed;
  if (Error Failed = resolveOrder())
    return Failed;
  return Builder.finish();
}

Expected<Program> parseProgram(std::unique_ptr<MemoryBuffer> Text,
                               const ParseOptions &Opts) {
  Program Prog;
  if (Error Failed = Parser(Prog, Opts).parse(std::move(Text)))
    return Failed;
  return Prog;
}

Expected<Fact> parseFact(const Program &Prog, StringRef Text,
                         StringRef Origin) {
  SourceMgr Sources;
  if (Error Failed =
          addText(Sources, MemoryBuffer::getMemBufferCopy(Text, Origin))
              .moveInto(Text))
    return Failed;
  Lexer In(Sources, Text);
  Expected<LiteralSyntax> Atom = In.takeLiteral();
  if (!Atom)
    return Atom.takeError();
  In.takeIf(".");
  if (In.peek().Kind != Token::End)
    return In.expected("nothing after the atom");
  if (!Atom->isAtom() || Atom->Negated)
    return errorAt(Sources, Atom->Name.place(), "expected a positive atom");
  Fact Result = {Prog.findRelation(Atom->Name.Text), {}};
  if (Result.Relation == RelationId::None)
    return errorAt(Sources, Atom->Name.place(),
                   "unknown relation '" + Atom->Name.Text + "'");
  if (Error Failed =
          checkArity(Sources, *Atom, Prog.Relations[Result.Relation]))
    return Failed;

  for (auto [Column, Each] : enumerate(Atom->Terms)) {
    const Domain &Within = Prog.domainOf(Result.Relation, Column);
    Value &Number = Result.Values.emplace_back();
    if (Each.Kind == Token::String) {
      Number = find(Within.Names, Each.unquoted()) - Within.Names.begin();
      if (Number == Within.Names.size())
        return errorAt(Sources, Each.place(),
                       "domain " + Within.Name + " has no element " +
                           Each.Text);
    } else if (Each.Kind != Token::Number) {
      return errorAt(Sources, Each.place(),
                     "expected a number or a quoted name");
    } else if (Error Failed =
                   valueOfNumber(Sources, Each, &Within).moveInto(Number)) {
      return Failed;
    }
  }
  return Result;
}

} // namespace pta::datalog
