//===- Models.cpp - What library functions do -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A model's effects are compiled when a call first needs them, so one ModelSet
/// serves one thread at a time.
//===----------------------------------------------------------------------===//

#include "pta/Models/Models.h"
#include "ModelFile.h"
#include "NameIndex.h"
#include <deque>
#include <map>

using namespace llvm;
using namespace pta;

namespace {

struct BuiltinFile {
  StringLiteral Name;
  StringLiteral Text;
};

constexpr BuiltinFile BuiltinFiles[] = {
#include "BuiltinModels.inc"
};

class EffectModel final : public Model {
public:
  EffectModel(ModelEntry &&Entry, HiddenVariables &Hidden)
      : Effects(std::move(Entry.Effects)), Hidden(Hidden) {
    MarksAllocator = Entry.Allocator;
    LooksUpSymbols = Entry.LooksUpSymbols;
  }

  const Body &bodyFor(ArrayRef<Argument> Arguments,
                      unsigned PointerSize) const override;

private:
  /// The pointer size, whether there are arguments, and the constants that the
  /// effects depend on.
  using Key = SmallVector<uint32_t, 4>;

  Key keyOf(ArrayRef<Argument> Arguments, unsigned PointerSize) const;

  std::vector<EffectText> Effects;
  HiddenVariables &Hidden;
  mutable SmallVector<unsigned, 2> ConstantsUsed; ///< Set with the first body.
  mutable std::map<Key, Body> Bodies;
};

} // namespace

EffectModel::Key EffectModel::keyOf(ArrayRef<Argument> Arguments,
                                    unsigned PointerSize) const {
  Key Result = {PointerSize, Arguments.empty()};
  for (unsigned Index : ConstantsUsed)
    Result.push_back(Index < Arguments.size() ? Arguments[Index].Constant : 0);
  return Result;
}

const Body &EffectModel::bodyFor(ArrayRef<Argument> Arguments,
                                 unsigned PointerSize) const {
  if (auto Known = Bodies.find(keyOf(Arguments, PointerSize));
      Known != Bodies.end())
    return Known->second;
  CompiledEffects Compiled =
      cantFail(compileEffects(Effects, Arguments, PointerSize, Hidden));
  ConstantsUsed = std::move(Compiled.ConstantsUsed);
  return Bodies[keyOf(Arguments, PointerSize)] = std::move(Compiled.Code);
}

struct ModelSet::Details {
  /// Leaves the index to be sealed.
  void add(std::vector<ModelEntry> Entries);

  BumpPtrAllocator Storage;
  StringSaver Saver{Storage};
  HiddenVariables Hidden;
  std::deque<EffectModel> Models;
  NameIndex Names;
};

void ModelSet::Details::add(std::vector<ModelEntry> Entries) {
  size_t NumNames = 0;
  for (const ModelEntry &Entry : Entries)
    NumNames += Entry.Names.size();
  Names.reserve(NumNames);
  // Backwards, so that priority rises towards the top of the latest file.
  for (ModelEntry &Entry : reverse(Entries)) {
    std::vector<StringRef> Patterns = std::move(Entry.Names);
    const Model &Added = Models.emplace_back(std::move(Entry), Hidden);
    for (StringRef Pattern : Patterns)
      Names.add(Pattern, Added, Models.size());
  }
}

Model::~Model() = default;

ModelSet::ModelSet() : Parsed(std::make_unique<Details>()) {}
ModelSet::ModelSet(ModelSet &&) noexcept = default;
ModelSet &ModelSet::operator=(ModelSet &&) noexcept = default;
ModelSet::~ModelSet() = default;

ModelSet ModelSet::builtin() {
  ModelSet Result;
  Details &Parsed = *Result.Parsed;
  for (const BuiltinFile &File : BuiltinFiles)
    Parsed.add(cantFail(
        readModelFile({File.Text, File.Name}, Checks::YAMLOnly, Parsed.Saver)));
  Parsed.Names.seal();
  return Result;
}

Error ModelSet::add(MemoryBufferRef File) {
  Expected<std::vector<ModelEntry>> Entries =
      readModelFile(File, Checks::NamesAndEffects, Parsed->Saver);
  if (!Entries)
    return Entries.takeError();
  Parsed->add(std::move(*Entries));
  Parsed->Names.seal();
  return Error::success();
}

const Model *ModelSet::find(StringRef Name) const {
  return Parsed->Names.find(Name);
}
