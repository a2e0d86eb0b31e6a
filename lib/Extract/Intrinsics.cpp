//===- Intrinsics.cpp - Intrinsics that carry pointers --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// An intrinsic that is not listed here mixes all its operands, through memory
/// too if it touches memory.
///
/// Before coroutines are split, a handle stands for three things at once: the
/// frame, the promise and the coroutine itself. Resuming it is a call of the
/// coroutine that passes nothing.
//===----------------------------------------------------------------------===//

#include "FunctionExtractor.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace pta;

/// Whether the intrinsic calls one of its operands, or belongs to a kind or a
/// stage of coroutine lowering that Clang does not emit.
static bool actsAsUnseenCode(StringRef Name) {
  if (Name.starts_with("llvm.coro."))
    return any_of(ArrayRef<StringRef>{".alloca.", ".async", ".custom", ".frame",
                                      ".retcon", ".subfn."},
                  [&](StringRef Part) { return Name.contains(Part); });
  return Name.starts_with("llvm.experimental.gc.") ||
         Name.starts_with("llvm.experimental.patchpoint") ||
         Name.starts_with("llvm.icall.") || Name.starts_with("llvm.objc.");
}

VarId FunctionExtractor::varArgs() {
  if (Out.VarArgs == VarId::None)
    Out.VarArgs = Out.addVar();
  return Out.VarArgs;
}

bool FunctionExtractor::extractCoroutineIntrinsic(CallBase &Site,
                                                  Intrinsic::ID Which) {
  auto Resume = [&](VarId Handle) {
    addCall(Site, {.Form = Call::Resume, .Pointer = Handle}, {});
  };
  switch (Which) {
  case Intrinsic::coro_begin: {
    VarId Handle = varOf(&Site);
    Emit.move(Handle, {Emit.address(CurrentId)});
    Emit.move(Handle, pathOf(Site.getArgOperand(1)));
    if (auto *Id = dyn_cast<CallBase>(Site.getArgOperand(0));
        Id && Id->arg_size() > 1)
      Emit.move(Handle, pathOf(Id->getArgOperand(1)));
    Emit.store(channel("pta.coroutines"), Emit.address(CurrentId));
    return true;
  }
  case Intrinsic::coro_promise:
    Emit.move(resultOf(Site), pathOf(Site.getArgOperand(0)));
    if (!match(Site.getArgOperand(2), m_Zero()))
      Emit.load(resultOf(Site), channel("pta.coroutines"));
    return true;
  case Intrinsic::coro_free:
    Emit.move(resultOf(Site), pathOf(Site.getArgOperand(1)));
    return true;
  case Intrinsic::coro_resume:
  case Intrinsic::coro_destroy:
    Resume(varOf(Site.getArgOperand(0)));
    return true;
  case Intrinsic::coro_await_suspend_void:
  case Intrinsic::coro_await_suspend_bool:
  case Intrinsic::coro_await_suspend_handle: {
    auto *Wrapper = dyn_cast<Function>(Site.getArgOperand(2));
    if (!Wrapper)
      return false;
    VarId Next = Out.addVar();
    addCall(Site, {.Callee = Tables.use(*Wrapper), .Result = Next},
            {Site.getArgOperand(0), Site.getArgOperand(1)});
    if (Which == Intrinsic::coro_await_suspend_handle)
      Resume(Next);
    return true;
  }
  default:
    return Site.getCalledFunction()->getName().starts_with("llvm.coro.");
  }
}

void FunctionExtractor::extractIntrinsic(CallBase &Site, Intrinsic::ID Which) {
  auto *Known = dyn_cast<IntrinsicInst>(&Site);
  if (isa<AnyMemSetInst>(Site) || (Known && Known->isAssumeLikeIntrinsic() &&
                                   !Site.getType()->isPointerTy()))
    return;
  Emit.Where = Tables.positionOf(Site.getDebugLoc());
  auto Operand = [&](unsigned Index) {
    return pathOf(Site.getArgOperand(Index));
  };
  if (auto *Copy = dyn_cast<AnyMemTransferInst>(&Site))
    return copyMemory(Copy->getRawDest(), Copy->getRawSource(),
                      Copy->getLength());

  switch (Which) {
  case Intrinsic::eh_typeid_for:
  case Intrinsic::invariant_start:
  case Intrinsic::is_constant:
  case Intrinsic::prefetch:
  case Intrinsic::public_type_test:
  case Intrinsic::returnaddress:
  case Intrinsic::stackrestore:
  case Intrinsic::stacksave:
  case Intrinsic::type_test:
  case Intrinsic::vaend:
    return;
  case Intrinsic::launder_invariant_group:
  case Intrinsic::ptr_annotation:
  case Intrinsic::strip_invariant_group:
  case Intrinsic::threadlocal_address:
    return Emit.move(resultOf(Site), Operand(0));
  case Intrinsic::load_relative:
  case Intrinsic::type_checked_load:
  case Intrinsic::type_checked_load_relative:
    return Emit.load(resultOf(Site), advance(Operand(0), 0, 1));
  case Intrinsic::vastart: {
    VarId Area = Emit.define({.Op = Constraint::Stack});
    Emit.store({.Base = Area, .Stride = 1}, varArgs());
    return Emit.store(withIntent(advance(Operand(0), 0, Word), Path::Punned),
                      Area);
  }
  case Intrinsic::vacopy:
    return Emit.copy(Operand(0), Operand(1), 0);
  default:
    break;
  }
  if (actsAsUnseenCode(resolve(Site.getCalledOperand())->getName())) {
    for (Value *Passed : Site.args())
      Emit.escape(varOf(Passed));
    return Emit.move(resultOf(Site), {Emit.unknown()});
  }
  if (extractCoroutineIntrinsic(Site, Which))
    return;
  if (!Site.doesNotAccessMemory() || Site.getType()->isPtrOrPtrVectorTy())
    return mixOperands(Site, !Site.doesNotAccessMemory());
  if (VarId Result = resultOf(Site); Result != VarId::None)
    for (unsigned Index : seq(Site.arg_size()))
      Emit.move(Result, Operand(Index));
}
