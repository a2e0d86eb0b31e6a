//===- BuiltinTest.cpp - The models that come with PTA --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Describe.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace pta;
using namespace pta::test;

// ModelSet::builtin relies on this, and makes none of the checks.
TEST(BuiltinTest, EveryFilePassesTheChecksOfAUsersFile) {
  std::error_code Failure;
  unsigned NumFiles = 0;
  for (sys::fs::directory_iterator Entry(PTA_MODELS_DIR, Failure), End;
       Entry != End && !Failure; Entry.increment(Failure)) {
    if (!StringRef(Entry->path()).ends_with(".yaml"))
      continue;
    auto File = MemoryBuffer::getFile(Entry->path());
    ASSERT_TRUE(File);
    EXPECT_EQ(toString(ModelSet().add(**File)), "");
    ++NumFiles;
  }
  EXPECT_GT(NumFiles, 0U);
}

TEST(BuiltinTest, SpecificGlobsComeBeforeGeneralOnes) {
  ModelSet Models = ModelSet::builtin();
  std::string String = "St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE";
  EXPECT_EQ(describe(Models, "_ZN" + String + "6appendEPKc"), "return arg0");
  EXPECT_EQ(describe(Models, "_ZNK" + String + "5c_strEv"), "");
  EXPECT_EQ(describe(Models, "_ZNSolsEi"), "return arg0");
  EXPECT_EQ(describe(Models, "_ZNSolsEPFRSoS_E"),
            "call arg1(arg0); return result0");
  EXPECT_EQ(describe(Models, "_ZNSt13runtime_errorC1EPKc"), "vtable 0");
  EXPECT_EQ(describe(Models, "_ZNSt13runtime_errorC2EPKc"), "");
}

// The soundness of other models rests on what escapes through these.
TEST(BuiltinTest, WhatKeepsUserCodeUnseenHasNoModel) {
  ModelSet Models = ModelSet::builtin();
  for (StringRef Name :
       {"sigwaitinfo", "_ZTVSt9exception", "_ZNSt7__cxx118numpunctIcEC2Em",
        "_ZNSt8ios_base13_M_grow_wordsEib",
        "_ZNSt8ios_base17register_callbackEPFvNS_5eventERS_iEi",
        "_ZNSt3__18ios_base5pwordEi"})
    EXPECT_EQ(describe(Models, Name), "no model") << Name.str();
}

TEST(BuiltinTest, OnlyHarmlessSystemCallsKeepTheirArguments) {
  ModelSet Models = ModelSet::builtin();
  // futex and gettid, on x86-64 and on AArch64.
  for (uint32_t Number : {202, 186, 98, 178})
    EXPECT_EQ(describe(Models, "syscall", {Number}), "") << Number;
  // An unknown number, then rt_sigaction and clone on both.
  for (uint32_t Number : {0, 13, 56, 134, 220})
    EXPECT_EQ(describe(Models, "syscall", {Number}),
              "escape varargs; return external")
        << Number;
  EXPECT_EQ(describe(Models, "syscall"), "escape varargs; return external");
}

TEST(BuiltinTest, OnlyDlsymLooksUpSymbols) {
  ModelSet Models = ModelSet::builtin();
  EXPECT_TRUE(Models.find("dlsym")->LooksUpSymbols);
  EXPECT_FALSE(Models.find("dlopen")->LooksUpSymbols);
}
