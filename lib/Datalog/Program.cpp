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

Error errorAt(const SourceMgr &Sources, SMLoc Place, const Twine &Message) {
  std::string Text;
  raw_string_ostream Out(Text);
  Sources.GetMessage(Place, SourceMgr::DK_Error, Message)
      .print(nullptr, Out, /*ShowColors=*/false, /*ShowKindLabel=*/false);
  return createStringError(StringRef(Text).rtrim());
}

} // namespace pta::datalog
