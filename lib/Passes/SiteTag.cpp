//===- SiteTag.cpp - Joins IR calls to embedded facts ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Passes/SiteTag.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace pta {

static constexpr StringLiteral SiteKind = "pta.site";

bool callsThroughPointer(const CallBase &Site) {
  return !Site.isInlineAsm() &&
         !isa<Function>(Site.getCalledOperand()->stripPointerCastsAndAliases());
}

uint64_t keyOf(const Unit &Facts) {
  std::vector<support::ulittle64_t> Hashes;
  Hashes.emplace_back(xxh3_64bits(Facts.Source));
  for (const Symbol &Entry : Facts.Symbols) {
    Hashes.emplace_back(xxh3_64bits(Entry.Name));
    Hashes.emplace_back(xxh3_64bits(Entry.EncodedBody));
  }
  return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Hashes.data()),
                              Hashes.size() * sizeof(Hashes[0])));
}

void setSiteTag(CallBase &Site, SiteTag Id) {
  LLVMContext &Context = Site.getContext();
  auto Number = [&](unsigned Bits, uint64_t Value) -> Metadata * {
    return ConstantAsMetadata::get(
        ConstantInt::get(Context, APInt(Bits, Value)));
  };
  Site.setMetadata(SiteKind, MDNode::get(Context, {Number(64, Id.UnitKey),
                                                   Number(32, raw(Id.Caller)),
                                                   Number(32, Id.Index)}));
}

/// SimplifyCFG merges invokes by cloning the first, with its metadata, and
/// choosing the callee with a phi. Later passes may move that phi behind the
/// loads of the callee, or turn it into a select.
static bool mayBeMerged(const CallBase &Site) {
  if (!isa<InvokeInst>(Site) || Site.getFunction()->hasOptNone())
    return false;
  const Value *Source = Site.getCalledOperand();
  while (isa<LoadInst, GetElementPtrInst>(Source) &&
         cast<Instruction>(Source)->getParent() == Site.getParent()) {
    const auto *Step = cast<Instruction>(Source);
    if (any_of(Step->operands(), IsaPred<PHINode, SelectInst>))
      return true;
    // Only unreachable code can use a value before its definition.
    const auto *Next = dyn_cast<Instruction>(Step->getOperand(0));
    if (!Next || Next->getParent() != Step->getParent() ||
        !Next->comesBefore(Step))
      return false;
    Source = Next;
  }
  return isa<PHINode, SelectInst>(Source);
}

std::optional<SiteTag> getSiteTag(const CallBase &Site) {
  const MDNode *Node = Site.getMetadata(SiteKind);
  if (!Node || Node->getNumOperands() != 3 || mayBeMerged(Site))
    return std::nullopt;
  SmallVector<uint64_t, 3> Fields;
  for (const MDOperand &Operand : Node->operands()) {
    const auto *Field = mdconst::dyn_extract_or_null<ConstantInt>(Operand);
    if (!Field)
      return std::nullopt;
    Fields.push_back(Field->getLimitedValue());
  }
  return SiteTag{Fields[0], SymbolId(Fields[1]), uint32_t(Fields[2])};
}

} // namespace pta
