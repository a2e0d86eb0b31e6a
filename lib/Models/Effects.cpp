//===- Effects.cpp - Compiles the effects of a model ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One pass of recursive descent, which emits constraints as it parses. The
/// first error empties the input, so that every rule then returns at once.
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "pta/Facts/BodyBuilder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace pta;

char EffectError::ID;

static constexpr unsigned MaxArguments = 32;
static constexpr unsigned MaxNumber = 1 << 24;
static constexpr unsigned MaxNesting = 64;
static constexpr StringLiteral Keywords[] = {
    "call",    "cast",   "copy", "escape", "external", "if",
    "library", "new",    "of",   "return", "this",     "varargs",
    "virtual", "vtable", "word", "words"};

static bool isNameCharacter(char C) { return isAlnum(C) || C == '_'; }

static std::optional<unsigned> argumentIndex(StringRef Token) {
  unsigned Index;
  if (!Token.consume_front("arg") || Token.getAsInteger(10, Index))
    return std::nullopt;
  return Index;
}

static bool isTemporary(StringRef Token) {
  return !Token.empty() && (isAlpha(Token[0]) || Token[0] == '_') &&
         !argumentIndex(Token) && !is_contained(Keywords, Token);
}

namespace {

class Compiler {
public:
  Compiler(ArrayRef<Argument> Arguments, unsigned PointerSize,
           HiddenVariables &Hidden)
      : Arguments(Arguments), Word(PointerSize), Hidden(Hidden),
        Builder(Code, PointerSize) {}

  Error compile(const EffectText &Effect);
  CompiledEffects finish();

private:
  StringRef peek();
  StringRef take();
  bool accept(StringRef Token);
  void expect(StringRef Token);
  void fail(const Twine &Cause);
  void failExpecting(const Twine &Wanted);

  uint32_t parseNumber();
  uint32_t parseBytes();
  unsigned parseArgumentIndex();
  uint32_t parseConstant();
  /// 0 if it is an argument that is not constant.
  uint32_t parseSize();
  StringRef parseName();
  Path parseHiddenAddress();
  Path parsePrimary();
  Path parseUnary();
  Path parseSum();
  VarId parseValue() { return Builder.materialize(parseSum()); }
  VarId parseCall(bool ResultIsUsed);
  void parseCopy();
  void parseVTable();
  bool parseCondition();
  void parseConditional();
  void parseAssignment();
  void parseStatement();

  VarId ensure(VarId &Variable);
  Path load(const Path &From);

  ArrayRef<Argument> Arguments;
  unsigned Word;
  HiddenVariables &Hidden;
  Body Code;
  BodyBuilder Builder;
  SmallVector<unsigned, 2> ConstantsUsed;
  StringMap<VarId> Temporaries;

  StringRef Rest;
  unsigned Nesting = 0;
  const char *FailedAt = nullptr;
  std::string Failure;
};

} // namespace

/// A token is a run of name characters, or any other single character.
StringRef Compiler::peek() {
  Rest = Rest.ltrim(" \t\r");
  if (Rest.starts_with("#"))
    Rest = Rest.drop_until([](char C) { return C == '\n'; });
  StringRef Name = Rest.take_while(isNameCharacter);
  return Name.empty() ? Rest.take_front() : Name;
}

StringRef Compiler::take() {
  StringRef Token = peek();
  Rest = Rest.drop_front(Token.size());
  return Token;
}

bool Compiler::accept(StringRef Token) {
  return peek() == Token && Rest.consume_front(Token);
}

void Compiler::expect(StringRef Token) {
  if (!accept(Token))
    failExpecting("'" + Token + "'");
}

void Compiler::fail(const Twine &Cause) {
  if (Failure.empty()) {
    FailedAt = Rest.data();
    Failure = Cause.str();
  }
  Rest = Rest.take_back(0);
}

void Compiler::failExpecting(const Twine &Wanted) {
  StringRef Token = peek();
  if (Token.empty() || Token == "\n")
    return fail("expected " + Wanted + " at the end of the effect");
  if (!isPrint(Token[0]))
    return fail("expected " + Wanted + ", not byte 0x" + toHex(Token));
  fail("expected " + Wanted + ", not '" + Token + "'");
}

uint32_t Compiler::parseNumber() {
  uint32_t Number = 0;
  if (peek().getAsInteger(10, Number) || Number > MaxNumber)
    failExpecting("a decimal number up to " + Twine(MaxNumber));
  take();
  return std::min(Number, MaxNumber);
}

uint32_t Compiler::parseBytes() {
  uint32_t Number = parseNumber();
  return accept("word") || accept("words") ? Number * Word : Number;
}

unsigned Compiler::parseArgumentIndex() {
  unsigned Index = argumentIndex(peek()).value_or(MaxArguments);
  if (Index >= MaxArguments)
    failExpecting("one of arg0 to arg" + Twine(MaxArguments - 1));
  take();
  Index %= MaxArguments;
  if (Index >= Code.Parameters.size())
    Code.Parameters.resize(Index + 1, VarId::None);
  return Index;
}

uint32_t Compiler::parseConstant() {
  unsigned Index = parseArgumentIndex();
  if (!is_contained(ConstantsUsed, Index))
    ConstantsUsed.push_back(Index);
  return Index < Arguments.size() ? Arguments[Index].Constant : 0;
}

uint32_t Compiler::parseSize() {
  return argumentIndex(peek()) ? parseConstant() : parseBytes();
}

StringRef Compiler::parseName() {
  if (peek().empty() || !isNameCharacter(peek()[0]))
    failExpecting("a name");
  return take();
}

Path Compiler::parseHiddenAddress() {
  expect("@");
  SymbolId Next = SymbolId(Hidden.size());
  return {Builder.address(Hidden.try_emplace(parseName(), Next).first->second)};
}

VarId Compiler::ensure(VarId &Variable) {
  if (Variable == VarId::None)
    Variable = Code.addVar();
  return Variable;
}

Path Compiler::load(const Path &From) {
  if (From.Base == VarId::None)
    return {};
  return {Builder.define({.Op = Constraint::Load, .At = From})};
}

Path Compiler::parsePrimary() {
  StringRef Token = peek();
  if (argumentIndex(Token)) {
    unsigned Index = parseArgumentIndex();
    return {ensure(Code.Parameters[Index])};
  }
  if (Token == "call" || Token == "virtual")
    return {parseCall(/*ResultIsUsed=*/true)};
  if (Token == "@")
    return load(parseHiddenAddress());
  if (accept("&"))
    return parseHiddenAddress();
  if (accept("_"))
    return {};
  if (accept("varargs"))
    return {ensure(Code.VarArgs)};
  if (accept("external"))
    return {Builder.unknown()};
  if (accept("library"))
    return {Builder.define({.Op = Constraint::Library})};
  if (accept("cast")) {
    expect("(");
    VarId Object = parseValue();
    expect(")");
    return {Builder.define({.Op = Constraint::Cast, .At = {Object}})};
  }
  if (accept("new")) {
    Constraint Block = {.Op = Constraint::Heap};
    if (accept("(")) {
      Block.Size = parseSize();
      expect(")");
    }
    return {Builder.define(Block)};
  }
  if (accept("(")) {
    Path Inner = parseSum();
    expect(")");
    return Inner;
  }
  if (Temporaries.contains(Token))
    return {Temporaries.lookup(take())};
  if (isTemporary(Token))
    fail("'" + Token + "' is neither a keyword nor assigned before this");
  failExpecting("an expression");
  return {};
}

Path Compiler::parseUnary() {
  SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > MaxNesting)
    fail("the effect is nested too deeply");
  if (accept("*"))
    return load(parseUnary());
  Path Result = parsePrimary();
  while (accept("[")) {
    Result = advance(Result, 0, peek() == "]" ? 1 : std::max(parseSize(), 1U));
    expect("]");
  }
  return Result;
}

Path Compiler::parseSum() {
  Path Result = parseUnary();
  while (peek() == "+" || peek() == "-") {
    int64_t Sign = take() == "+" ? 1 : -1;
    Result = advance(Result, Sign * parseBytes());
  }
  return Result;
}

VarId Compiler::parseCall(bool ResultIsUsed) {
  bool IsVirtual = take() == "virtual";
  Call Site = {.Form = IsVirtual ? Call::Virtual : Call::Indirect};
  Site.Pointer = Builder.materialize(parseUnary());
  if (Site.Pointer == VarId::None)
    fail("'_' cannot be called");
  if (IsVirtual) {
    expect(".");
    Site.Slot = parseBytes();
  }

  SmallVector<Argument> Passed;
  bool LacksReceiver = IsVirtual;
  expect("(");
  if (!accept(")")) {
    do {
      bool IsReceiver = LacksReceiver && accept("this");
      if (IsReceiver) {
        Site.ReceiverArgument = Passed.size();
        LacksReceiver = false;
      }
      Passed.push_back({IsReceiver ? Site.Pointer : parseValue()});
    } while (Passed.size() < MaxArguments && accept(","));
    expect(")");
  }
  if (LacksReceiver)
    Passed.insert(Passed.begin(), {Site.Pointer});
  if (IsVirtual && accept("of")) {
    if (!peek().starts_with("_ZTS"))
      failExpecting("a type-info name, such as _ZTSSt9exception");
    Site.Declarer = Site.Receiver = ClassId(xxh3_64bits(take()));
  }

  Site.Type.Integers = Passed.size();
  if (ResultIsUsed) {
    Site.Type.Result = Signature::InInteger;
    Site.Result = Code.addVar();
  }
  Site.FirstArgument = Code.Arguments.size();
  append_range(Code.Arguments, Passed);
  Code.Calls.push_back(Site);
  return Site.Result;
}

void Compiler::parseCopy() {
  expect("(");
  Path To = parseSum();
  expect(",");
  Path From = parseSum();
  expect(",");
  uint32_t Size = parseSize();
  expect(")");
  Builder.copy(To, From, Size);
}

void Compiler::parseVTable() {
  expect("arg0");
  if (Code.Parameters.empty())
    Code.Parameters.push_back(VarId::None);
  ensure(Code.Parameters.front());
  Code.Pointees.push_back({.Offset = accept("+") ? parseBytes() : 0});
}

/// Whether the condition may hold for this call.
bool Compiler::parseCondition() {
  if (accept("words")) {
    expect("(");
    uint32_t Size = parseConstant();
    expect(",");
    uint32_t MaxWords = parseNumber();
    expect(")");
    return Size && Size % Word == 0 && Size / Word <= MaxWords;
  }
  if (!argumentIndex(peek()))
    failExpecting("'words' or an argument");
  uint32_t Value = parseConstant();
  bool Negated = accept("not"), Listed = false;
  expect("in");
  expect("(");
  do {
    uint32_t Number = parseNumber();
    if (!Number)
      fail("0 cannot be told from an argument that is not constant");
    Listed |= Number == Value;
  } while (accept(","));
  expect(")");
  return !Value || Listed != Negated;
}

void Compiler::parseConditional() {
  bool MayHold = parseCondition() || Arguments.empty();
  Body Before = Code;
  bool IsBlock = accept("{");
  do {
    if (peek() == "if")
      fail("one 'if' cannot guard another");
    parseStatement();
  } while (IsBlock && accept(";"));
  if (IsBlock)
    expect("}");
  if (MayHold)
    return;
  // The variables stay, because later statements may name them.
  Code.Constraints = std::move(Before.Constraints);
  Code.Calls = std::move(Before.Calls);
  Code.Arguments = std::move(Before.Arguments);
  Code.Pointees = std::move(Before.Pointees);
}

void Compiler::parseAssignment() {
  if (peek() == "*" || peek() == "@") {
    Path To = accept("*") ? parseUnary() : parseHiddenAddress();
    expect("=");
    return Builder.store(To, parseValue());
  }
  if (!isTemporary(peek()))
    return failExpecting("an effect");
  StringRef Name = take();
  if (!accept("="))
    return fail("unknown effect '" + Name +
                "'; expected return, escape, call, virtual, copy, vtable, if "
                "or an assignment");
  Path From = parseSum();
  if (Name != "_")
    Builder.move(
        ensure(Temporaries.try_emplace(Name, VarId::None).first->second), From);
}

void Compiler::parseStatement() {
  if (accept("return")) {
    Path From = parseSum();
    Builder.move(ensure(Code.Result), From);
  } else if (accept("escape")) {
    Builder.escape(parseValue());
  } else if (peek() == "call" || peek() == "virtual") {
    parseCall(/*ResultIsUsed=*/false);
  } else if (accept("copy")) {
    parseCopy();
  } else if (accept("vtable")) {
    parseVTable();
  } else if (accept("if")) {
    parseConditional();
  } else {
    parseAssignment();
  }
}

Error Compiler::compile(const EffectText &Effect) {
  Rest = Effect.Text;
  while (!peek().empty()) {
    if (accept(";") || accept("\n"))
      continue;
    parseStatement();
    if (!peek().empty() && peek() != ";" && peek() != "\n")
      failExpecting("the end of the effect");
  }
  if (Failure.empty())
    return Error::success();
  return make_error<EffectError>(
      Effect.Source, std::count(Effect.Text.begin(), FailedAt, '\n'), Failure);
}

CompiledEffects Compiler::finish() {
  llvm::sort(Code.Pointees, [](const Pointee &A, const Pointee &B) {
    return A.Offset < B.Offset;
  });
  return {std::move(Code), std::move(ConstantsUsed)};
}

Expected<CompiledEffects> pta::compileEffects(ArrayRef<EffectText> Effects,
                                              ArrayRef<Argument> Arguments,
                                              unsigned PointerSize,
                                              HiddenVariables &Hidden) {
  Compiler State(Arguments, PointerSize, Hidden);
  for (const EffectText &Effect : Effects)
    if (Error Failed = State.compile(Effect))
      return Failed;
  return State.finish();
}
