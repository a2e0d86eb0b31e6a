//===- HTML.cpp - A call graph as one web page ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Fills in Page/Page.html, where `{{data}}` stands for the graph and any other
/// `{{NAME}}` for the embedded file of that name. `{{notices}}` is the
/// licences.
//===----------------------------------------------------------------------===//

#include "HTML.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

namespace {

struct PageFile {
  StringLiteral Name;
  StringLiteral Text;
};

constexpr PageFile PageFiles[] = {
#include "PageFiles.inc"
};

} // namespace

static StringRef textOf(StringRef Name) {
  const PageFile *Found = std::ranges::find(PageFiles, Name, &PageFile::Name);
  return Found == std::end(PageFiles) ? StringLiteral("") : Found->Text;
}

bool pta::hasLayoutLibrary() { return !textOf("dagre.min.js").empty(); }

void pta::writeHTML(const Listing &List, raw_ostream &Out) {
  for (StringRef Rest = textOf("Page.html"); !Rest.empty();) {
    auto [Before, Marked] = Rest.split("{{");
    auto [Name, After] = Marked.split("}}");
    Out << Before;
    if (Name == "data") {
      writePageData(List, Out);
    } else if (Name == "notices") {
      for (const PageFile &File : PageFiles)
        if (!File.Name.ends_with(".html") && !File.Name.ends_with(".css") &&
            !File.Name.ends_with(".js"))
          printHTMLEscaped(File.Text, Out << '\n');
    } else {
      Out << textOf(Name);
    }
    Rest = After;
  }
}
