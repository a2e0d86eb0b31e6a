//===- Program.cpp - A checked Datalog program ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Datalog/Program.h"

using namespace llvm;

namespace pta::datalog {

RelationId Program::findRelation(StringRef Name) const {
  for (RelationId Id : Relations.ids())
    if (Relations[Id].Name == Name)
      return Id;
  return RelationId::None;
}

std::string describePlace(const SourceMgr &Sources, SMLoc Place) {
  unsigned File = Sources.FindBufferContainingLoc(Place);
  return (Sources.getMemoryBuffer(File)->getBufferIdentifier() + ":" +
          Twine(Sources.FindLineNumber(Place, File)))
      .str();
}

// SMDiagnostic::print() would omit the caret under text that is not ASCII.
Error errorAt(const SourceMgr &Sources, SMLoc Place, const Twine &Message) {
  constexpr size_t Context = 160;
  SMDiagnostic Found = Sources.GetMessage(Place, SourceMgr::DK_Error, "");
  size_t Column = Found.getColumnNo();
  StringRef Before =
      Found.getLineContents().take_front(Column).take_back(Context);
  std::string Line =
      (Before + Found.getLineContents().substr(Column, Context)).str();
  std::ranges::replace_if(Line, [](unsigned char C) { return C < ' '; }, ' ');
  size_t Width = count_if(Before, [](char C) { return (C & 0xC0) != 0x80; });
  return createStringError(describePlace(Sources, Place) + ":" +
                           Twine(Column + 1) + ": " + Message + "\n" + Line +
                           "\n" + std::string(Width, ' ') + "^");
}

} // namespace pta::datalog
