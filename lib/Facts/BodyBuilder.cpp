//===- BodyBuilder.cpp - Appends statements to a body ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Facts/BodyBuilder.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace pta;

Path pta::advance(Path From, int64_t Offset, uint64_t Stride) {
  bool Fits = llvm::isInt<30>(Offset) &&
              llvm::isInt<30>(Offset + From.Offset) && llvm::isUInt<30>(Stride);
  From.Offset = Fits ? int32_t(From.Offset + Offset) : 0;
  From.Stride = Fits ? std::gcd(From.Stride, uint32_t(Stride)) : 1;
  return From;
}

VarId BodyBuilder::define(Constraint Statement) {
  Statement.Value = Target.addVar();
  add(Statement);
  return Statement.Value;
}

void BodyBuilder::add(Constraint Statement) {
  Statement.Where = Where;
  Target.Constraints.push_back(Statement);
}

VarId BodyBuilder::address(SymbolId Symbol, int32_t Offset) {
  return define(
      {.Op = Constraint::Address, .At = {.Offset = Offset}, .Symbol = Symbol});
}

VarId BodyBuilder::unknown() { return define({.Op = Constraint::Unknown}); }

void BodyBuilder::escape(VarId Value) {
  if (Value != VarId::None)
    add({.Op = Constraint::Escape, .Value = Value});
}

VarId BodyBuilder::materialize(const Path &Address) {
  if (Address.Base == VarId::None ||
      (Address.Member == MemberId::None && !Address.Offset && !Address.Stride))
    return Address.Base;
  return define({.Op = Constraint::Move, .At = Address});
}

void BodyBuilder::move(VarId To, const Path &From) {
  access(Constraint::Move, To, From, 1);
}

void BodyBuilder::load(VarId To, const Path &From, uint64_t Bytes) {
  access(Constraint::Load, To, From, Bytes);
}

void BodyBuilder::store(const Path &To, VarId From, uint64_t Bytes) {
  access(Constraint::Store, From, To, Bytes);
}

void BodyBuilder::access(Constraint::Kind Op, VarId Value, const Path &At,
                         uint64_t Bytes) {
  if (Value == VarId::None || At.Base == VarId::None)
    return;
  if (Bytes > uint64_t(MaxWordsKeptApart) * Word)
    return add({.Op = Op, .Value = Value, .At = advance(At, 0, Word)});
  for (uint32_t Offset = 0; Offset < Bytes; Offset += Word)
    add({.Op = Op, .Value = Value, .At = advance(At, Offset)});
}

void BodyBuilder::copy(const Path &To, const Path &From, uint64_t Bytes,
                       uint64_t ElementSize) {
  if (To.Base == VarId::None || From.Base == VarId::None)
    return;
  uint64_t Stride = 0;
  if (!Bytes || Bytes > uint64_t(MaxWordsKeptApart) * Word) {
    bool Regular = ElementSize && ElementSize % Word == 0 &&
                   ElementSize <= uint64_t(MaxWordsKeptApart) * Word;
    Bytes = Stride = Regular ? ElementSize : 1;
  }
  for (uint32_t Offset = 0; Offset < Bytes; Offset += Word) {
    auto WordOf = [&](const Path &Block) {
      return withIntent(advance(Block, Offset, Stride), Path::Copied);
    };
    store(WordOf(To), define({.Op = Constraint::Load, .At = WordOf(From)}));
  }
}
