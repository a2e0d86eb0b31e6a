//===- Export.cpp - Writes a program's relations to files -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Relations/ProgramRelations.h"
#include "pta/Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <map>

using namespace llvm;
using namespace pta;

namespace {

class Exporter {
public:
  Exporter(ProgramRelations &Facts, StringRef Folder)
      : Facts(Facts), Folder(Folder) {}

  Error addRelation(StringRef Name);
  Error addDeclarations();

private:
  Error write(const Twine &Name,
              function_ref<void(raw_ostream &)> Write) const {
    return writeFile((Folder + "/" + Name).str(), Write);
  }

  ProgramRelations &Facts;
  StringRef Folder;
  std::map<std::string, datalog::Domain> Domains;
  std::string Declarations;
};

} // namespace

Error Exporter::addRelation(StringRef Name) {
  Expected<std::vector<datalog::Value>> Rows = Facts.rows(Name);
  if (!Rows)
    return Rows.takeError();
  SmallVector<const datalog::Domain *> Columns;
  SmallVector<std::string> Declared;
  std::string Header = "#";
  for (const datalog::ProvidedAttribute &Each : Facts.attributes(Name)) {
    auto [Entry, New] = Domains.try_emplace(Each.Domain);
    if (New)
      Entry->second = Facts.domain(Each.Domain).value_or(datalog::Domain());
    std::string Physical = Each.Domain + utostr(count(Columns, &Entry->second));
    Declared.push_back(Each.Name + ":" + Physical);
    Header += " " + Physical + ":" +
              utostr(std::max(1U, Log2_64_Ceil(Entry->second.Size)));
    Columns.push_back(&Entry->second);
  }
  Declarations +=
      (Name + " (" + join(Declared, ", ") + ") inputtuples\n").str();

  auto EndsRow = [&](size_t At) { return (At + 1) % Columns.size() == 0; };
  if (Error Failed = write(Name + ".tuples", [&](raw_ostream &Out) {
        Out << Header << '\n';
        for (auto [At, Element] : enumerate(*Rows))
          Out << Element << (EndsRow(At) ? '\n' : ' ');
      }))
    return Failed;
  return write(Name + ".facts", [&](raw_ostream &Out) {
    for (auto [At, Element] : enumerate(*Rows))
      Out << Columns[At % Columns.size()]->Names[Element]
          << (EndsRow(At) ? '\n' : '\t');
  });
}

Error Exporter::addDeclarations() {
  for (const datalog::Domain &Each : make_second_range(Domains))
    if (Error Failed = write(Each.Name + ".map", [&](raw_ostream &Out) {
          for (const std::string &Name : Each.Names)
            Out << Name << '\n';
        }))
      return Failed;
  return write("facts.datalog", [&](raw_ostream &Out) {
    for (const datalog::Domain &Each : make_second_range(Domains))
      Out << Each.Name << ' ' << Each.Size << ' ' << Each.Name << ".map\n";
    Out << '\n' << Declarations;
  });
}

Error pta::exportRelations(ProgramRelations &Facts, StringRef Folder) {
  if (std::error_code Failed = sys::fs::create_directories(Folder))
    return createFileError(Folder, Failed);
  Exporter Files(Facts, Folder);
  for (StringRef Name : ProgramRelations::names())
    if (Error Failed = Files.addRelation(Name))
      return Failed;
  return Files.addDeclarations();
}
