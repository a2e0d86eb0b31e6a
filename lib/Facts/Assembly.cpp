//===- Assembly.cpp - Facts as module-level assembly ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Facts/Assembly.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

// "R" keeps the section from being collected as garbage.
static constexpr StringLiteral Opening =
    ".pushsection .debug_pta,\"R\",@progbits\n";
static constexpr StringLiteral Closing = ".popsection\n";
static constexpr StringLiteral LineOpening = ".ascii \"";
static constexpr StringLiteral LineClosing = "\"\n";
static constexpr size_t BytesPerLine = 4096;

std::string pta::toAssembly(StringRef Blob) {
  std::string Text = Opening.str();
  Text.reserve(Blob.size() * 3);
  for (; !Blob.empty(); Blob = Blob.substr(BytesPerLine)) {
    Text += LineOpening;
    for (unsigned char Byte : Blob.take_front(BytesPerLine)) {
      if (isPrint(Byte) && Byte != '"' && Byte != '\\') {
        Text += char(Byte);
        continue;
      }
      Text += '\\';
      for (unsigned Shift : {6, 3, 0})
        Text += char('0' + (Byte >> Shift & 7));
    }
    Text += LineClosing;
  }
  Text += Closing;
  return Text;
}

/// Appends the bytes that \p Text spells. False if an escape is malformed.
static bool unescape(StringRef Text, std::string &Bytes) {
  size_t Start = Bytes.size();
  Bytes.resize(Start + Text.size());
  char *Out = Bytes.data() + Start;
  for (const char *In = Text.begin(); In != Text.end();) {
    if (*In != '\\') {
      *Out++ = *In++;
      continue;
    }
    if (Text.end() - In < 4)
      return false;
    unsigned High = In[1] - '0', Middle = In[2] - '0', Low = In[3] - '0';
    if (High > 3 || Middle > 7 || Low > 7)
      return false;
    *Out++ = char(High << 6 | Middle << 3 | Low);
    In += 4;
  }
  Bytes.resize(Out - Bytes.data());
  return true;
}

Expected<std::string> pta::fromAssembly(StringRef ModuleAsm) {
  std::string Bytes;
  for (size_t At; (At = ModuleAsm.find(Opening)) != StringRef::npos;) {
    ModuleAsm = ModuleAsm.substr(At + Opening.size());
    while (!ModuleAsm.consume_front(Closing)) {
      auto [Line, Rest] = ModuleAsm.split('\n');
      if (!Line.consume_front(LineOpening) || !Line.consume_back("\"") ||
          !unescape(Line, Bytes))
        return createStringError("the facts in the module's assembly are "
                                 "damaged");
      ModuleAsm = Rest;
    }
  }
  return Bytes;
}

std::string pta::withoutFacts(StringRef ModuleAsm) {
  std::string Text;
  while (!ModuleAsm.empty()) {
    auto [Before, Blob] = ModuleAsm.split(Opening);
    Text += Before;
    // Bytes are quoted, so only the closing itself ends a line like this.
    ModuleAsm = Blob.split(Closing).second;
  }
  return Text;
}
