//===- Link.cpp - The steps of linking ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Linker.h"

using namespace llvm;
using namespace pta;

Linker::Linker(Program &Output, LinkInput Input)
    : Out(Output), Kept(*Output.Linked), Units(Kept.Units), Slots(Kept.Slots),
      Images(std::move(Input.Images)) {
  Kept.Buffers = std::move(Input.Buffers);
  Out.Unseen = std::move(Input.Unseen);
  Out.Notes = std::move(Input.Notes);
  HasExecutable = any_of(
      Images, [](const Image &File) { return File.Form == Image::Executable; });
  LacksLibrary = any_of(Out.Unseen, [](const UnseenCode &Code) {
    return Code.Form == UnseenCode::MissingLibrary;
  });

  size_t NumUnits = 0;
  for (const Image &File : Images)
    NumUnits += File.Units.size();
  Units.reserve(NumUnits); // Growing would copy them.
  // The emptied units stay behind, to tell which images have facts.
  for (auto [Index, File] : enumerate(Images))
    for (auto [Place, Facts] : enumerate(File.Units))
      Units.push_back({std::move(Facts), uint32_t(Index),
                       Place + File.NumArchivedUnits >= File.Units.size()});
}

Error Linker::run(const LinkOptions &Options) {
  if (Error Failure = linkTypes())
    return Failure;
  fillSlots();
  if (Error Failure = bindSymbols())
    return Failure;
  mergeUses();
  forgetCastTypes();
  makeSections();
  makeNamesUnique();
  markUsesByName();
  return findRoots(Options);
}

Expected<Program> Program::link(LinkInput Input, const LinkOptions &Options) {
  Program Result;
  if (Error Failure = Linker(Result, std::move(Input)).run(Options))
    return Failure;
  return Result;
}
