//===- Inquiry.cpp - The step that a statement is -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/Inquiry.h"

using namespace pta;

static Step::Kind kindOf(const Constraint &Statement) {
  const Path &At = Statement.At;
  switch (Statement.Op) {
  case Constraint::Address:
    return Step::TakeAddress;
  case Constraint::Stack:
    return Step::Declare;
  case Constraint::Heap:
    return Step::Allocate;
  case Constraint::Move:
    return At.Member == MemberId::None && !At.Offset && !At.Stride
               ? Step::Assign
               : Step::Offset;
  case Constraint::Cast:
    return Step::Offset;
  case Constraint::Load:
    return Step::Load;
  case Constraint::Store:
  case Constraint::SetVTable:
    return Step::Store;
  case Constraint::Unknown:
  case Constraint::Library:
    return Step::Arrive;
  case Constraint::Escape:
    return Step::Escape;
  }
  llvm_unreachable("unknown kind of statement");
}

Step Step::of(const Constraint &Statement, SymbolId Within) {
  return {kindOf(Statement), Within, Statement.Where, Statement.Symbol,
          Statement.At.Member};
}
