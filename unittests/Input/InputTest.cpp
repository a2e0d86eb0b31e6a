//===- InputTest.cpp - Modules and damaged bitcode ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Input/Input.h"
#include "pta/Extract/Extract.h"
#include "pta/Facts/Assembly.h"
#include "pta/Facts/Encoding.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/SourceMgr.h"
#include <gmock/gmock.h>
#include <random>

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/lsan_interface.h>
#endif

using namespace llvm;
using namespace pta;

namespace {

class InputTest : public testing::Test {
protected:
  std::unique_ptr<Module> parse(const Twine &Text) {
    SMDiagnostic Problem;
    auto Result = parseAssemblyString(Text.str(), Problem, Context);
    EXPECT_TRUE(Result) << Problem.getMessage().str();
    return Result;
  }

  LLVMContext Context;
};

TEST_F(InputTest, EmbeddedFactsMustAccountForEveryDefinition) {
  std::string Assembly = toAssembly(encodeUnit(
      cantFail(extractFacts(*parse("define weak void @f() { ret void }")))));
  auto UsesFacts = [&](StringRef Definition) {
    auto Source = parse("define " + Definition + "() { ret void }");
    Source->setModuleInlineAsm(Assembly);
    LinkInput Input = cantFail(readModule(*Source, {}));
    EXPECT_EQ(Source->getModuleInlineAsm(), Assembly);
    EXPECT_EQ(Input.Notes.empty(), Input.UsesEmbeddedFacts);
    return Input.UsesEmbeddedFacts;
  };
  EXPECT_TRUE(UsesFacts("weak void @f"));
  EXPECT_TRUE(UsesFacts("internal void @f.resume"));
  EXPECT_TRUE(UsesFacts("internal void @f.specialized.1"));
  EXPECT_FALSE(UsesFacts("internal void @g"));
  EXPECT_FALSE(UsesFacts("void @f"));
}

TEST_F(InputTest, DamagedBitcodeNeverEndsTheProcess) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  // What a reader had allocated when it crashed cannot be freed safely.
  __lsan::ScopedDisabler ExpectLeaks;
#endif
  std::string Bitcode;
  raw_string_ostream Stream(Bitcode);
  WriteBitcodeToFile(*parse(R"(
    @slot = global { i64, ptr } { i64 1, ptr @main }
    define i32 @main(ptr nonnull %table) nounwind {
      %at = getelementptr { i64, ptr }, ptr %table, i32 0, i32 1
      %callee = load ptr, ptr %at
      %result = call i32 %callee(ptr @slot)
      ret i32 %result
    })"),
                     Stream);
  SmallString<128> Path;
  ASSERT_FALSE(sys::fs::createTemporaryFile("damaged", "bc", Path));
  FileRemover Remover(Path);

  unsigned NumRejected = 0;
  for (unsigned Seed : seq(300u)) {
    std::mt19937 Engine(Seed);
    std::string Damaged = Bitcode;
    Damaged[Engine() % Damaged.size()] ^= 1 << Engine() % 8;
    std::error_code Code;
    raw_fd_ostream(Path, Code) << Damaged;
    ASSERT_FALSE(Code);
    if (Error Failure = readInputs({Path.str().str()}).takeError()) {
      EXPECT_NE(toString(std::move(Failure)), "");
      ++NumRejected;
    }
  }
  EXPECT_GT(NumRejected, 30u);
}

} // namespace
