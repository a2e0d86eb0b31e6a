//===- Lexer.h - The tokens of a Datalog program --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A statement ends with its line, unless the line ends in a backslash, a comma
/// or
/// `:-`. A comment runs from `#` to the end of the line.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_DATALOG_LEXER_H
#define PTA_LIB_DATALOG_LEXER_H

#include "pta/Datalog/Program.h"
#include "llvm/Support/MemoryBuffer.h"

namespace pta::datalog {

/// Gives \p Text to \p Sources, and returns it without a byte order mark.
/// Fails if it is not text.
llvm::Expected<llvm::StringRef>
addText(llvm::SourceMgr &Sources, std::unique_ptr<llvm::MemoryBuffer> Text);
/// The same for the file at \p Path.
llvm::Expected<llvm::StringRef> addTextFile(llvm::SourceMgr &Sources,
                                            const llvm::Twine &Path);

struct Token {
  enum KindType : uint8_t { Word, Number, String, Symbol, EndOfLine, End };
  KindType Kind = End;
  llvm::StringRef Text;    ///< A String has its quotes.
  llvm::SMLoc Origin = {}; ///< Only if the text is not the program's.

  llvm::SMLoc place() const {
    return Origin.isValid() ? Origin : llvm::SMLoc::getFromPointer(Text.data());
  }
  bool endsStatement() const { return Kind == EndOfLine || Kind == End; }
  /// The text of a String, in which `\"` and `\\` are escapes.
  std::string unquoted() const;
};

/// An atom or a comparison whose names are not resolved.
struct LiteralSyntax {
  Token Name; ///< The relation or the operator.
  bool Negated = false;
  llvm::SmallVector<Token, 4> Terms;

  bool isAtom() const { return Name.Kind == Token::Word; }
};

/// A copy of a lexer looks ahead.
class Lexer {
public:
  Lexer(const llvm::SourceMgr &Sources, llvm::StringRef Text)
      : Sources(&Sources), Rest(Text) {
    take();
  }

  const Token &peek() const { return Next; }
  Token take();
  bool takeIf(llvm::StringRef Text);
  /// Takes the text up to the end of the line or a comment, without quotes.
  Token takeRestOfLine();
  llvm::Expected<LiteralSyntax> takeLiteral();

  /// The error that the next token is not \p Wanted.
  llvm::Error expected(const llvm::Twine &Wanted) const;

private:
  void skipBlanks(bool AcrossLines);
  llvm::Error takeTerm(LiteralSyntax &Into);

  const llvm::SourceMgr *Sources;
  llvm::StringRef Rest;
  Token Next;
};

} // namespace pta::datalog

#endif // PTA_LIB_DATALOG_LEXER_H
