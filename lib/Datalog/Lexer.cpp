//===- Lexer.cpp - The tokens of a Datalog program ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace pta::datalog {

Expected<StringRef> addText(SourceMgr &Sources,
                            std::unique_ptr<MemoryBuffer> Text) {
  StringRef Body = Text->getBuffer();
  if (Body.contains('\0'))
    return createStringError(Text->getBufferIdentifier() +
                             ": this is not text in UTF-8");
  if (Body.consume_front("\xEF\xBB\xBF"))
    Text = MemoryBuffer::getMemBufferCopy(Body, Text->getBufferIdentifier());
  Body = Text->getBuffer();
  Sources.AddNewSourceBuffer(std::move(Text), SMLoc());
  return Body;
}

Expected<StringRef> addTextFile(SourceMgr &Sources, const Twine &Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text = MemoryBuffer::getFile(Path);
  if (!Text)
    return createStringError("cannot read '" + Path +
                             "': " + Text.getError().message());
  return addText(Sources, std::move(*Text));
}

static bool isEscape(StringRef Text) {
  return Text.starts_with("\\\"") || Text.starts_with("\\\\");
}

std::string Token::unquoted() const {
  std::string Result;
  for (StringRef Rest = Text.drop_front().drop_back(); !Rest.empty();
       Rest = Rest.drop_front()) {
    if (isEscape(Rest))
      Rest = Rest.drop_front();
    Result += Rest.front();
  }
  return Result;
}

static bool isWordCharacter(char C) {
  return isAlnum(C) || !isASCII(C) || StringRef("_$@'").contains(C);
}

static StringRef firstLine(StringRef Text) {
  return Text.take_front(Text.find('\n'));
}

/// The length of the string that \p Text starts with, or 0 if it has no end.
static size_t stringLength(StringRef Text) {
  for (size_t At = 1; At < Text.size() && Text[At] != '\n'; ++At) {
    if (Text[At] == '"')
      return At + 1;
    At += isEscape(Text.drop_front(At));
  }
  return 0;
}

void Lexer::skipBlanks(bool AcrossLines) {
  while (true) {
    Rest = Rest.ltrim(AcrossLines ? " \t\r\f\n" : " \t\r\f");
    if (Rest.starts_with("#")) {
      // A backslash continues a comment too, so one `#` disables a long rule.
      while (firstLine(Rest).rtrim().ends_with("\\"))
        Rest = Rest.substr(firstLine(Rest).size() + 1);
      Rest = Rest.substr(firstLine(Rest).size());
    } else if (Rest.starts_with("\\") && firstLine(Rest).rtrim() == "\\") {
      Rest = Rest.substr(firstLine(Rest).size() + 1);
    } else {
      return;
    }
  }
}

Token Lexer::take() {
  Token Taken = Next;
  const char *AfterTaken = Rest.data();
  skipBlanks(Taken.Text == "," || Taken.Text == ":-");
  if (Rest.empty() || Rest.front() == '\n') {
    Next = {Rest.empty() ? Token::End : Token::EndOfLine, {AfterTaken, 0}};
    Rest = Rest.substr(1);
    return Taken;
  }
  if (StringRef Word = Rest.take_while(isWordCharacter); !Word.empty())
    Next = {isDigit(Word.front()) ? Token::Number : Token::Word, Word};
  else if (Rest.front() == '"' && stringLength(Rest))
    Next = {Token::String, Rest.take_front(stringLength(Rest))};
  else if (is_contained({":-", "!=", "<=", ">=", "=>"}, Rest.take_front(2)))
    Next = {Token::Symbol, Rest.take_front(2)};
  else
    Next = {Token::Symbol, Rest.take_front()};
  Rest = Rest.drop_front(Next.Text.size());
  return Taken;
}

bool Lexer::takeIf(StringRef Text) {
  if (Next.Text != Text)
    return false;
  take();
  return true;
}

Token Lexer::takeRestOfLine() {
  if (Next.endsStatement())
    return Next;
  if (Next.Kind == Token::String)
    return {Token::Word, take().Text.drop_front().drop_back()};
  Rest = StringRef(Next.Text.data(), Rest.end() - Next.Text.data());
  Next.Text = firstLine(Rest).split(" #").first.split("\t#").first.rtrim();
  Rest = Rest.drop_front(Next.Text.size());
  return take();
}

Error Lexer::expected(const Twine &Wanted) const {
  if (Next.Text == "\"")
    return errorAt(*Sources, Next.place(), "this string has no closing quote");
  return errorAt(*Sources, Next.place(), "expected " + Wanted);
}

Error Lexer::takeTerm(LiteralSyntax &Into) {
  if (Next.Kind > Token::String && Next.Text != "*")
    return expected("a variable, a number from 0, a quoted name or '_'");
  Into.Terms.push_back(take());
  return Error::success();
}

Expected<LiteralSyntax> Lexer::takeLiteral() {
  LiteralSyntax Result;
  Result.Negated = takeIf("!");
  if (Next.Kind > Token::String)
    return expected("an atom or a comparison");
  Token First = take();
  if (First.Kind == Token::Word && takeIf("(")) {
    Result.Name = First;
    do {
      if (Error Failed = takeTerm(Result))
        return Failed;
    } while (takeIf(","));
    if (!takeIf(")"))
      return expected("',' or ')'");
    return Result;
  }
  if (Result.Negated)
    return expected("'('");
  if (!is_contained({"=", "!=", "<", "<=", ">", ">=", "=>"}, Next.Text))
    return expected("'(' or a comparison");
  Result.Terms.push_back(First);
  Result.Name = take();
  if (Error Failed = takeTerm(Result))
    return Failed;
  return Result;
}

} // namespace pta::datalog
