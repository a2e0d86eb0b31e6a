//===- Toolchain.cpp - Names that the toolchain gives or uses -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Facts/Toolchain.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

/// Whether \p Name is in \p List, where a final `*` stands for any ending.
static bool isListed(StringRef Name, ArrayRef<StringLiteral> List) {
  return any_of(List, [&](StringRef Entry) {
    return Entry.consume_back("*") ? Name.starts_with(Entry) : Name == Entry;
  });
}

bool pta::isReplaceable(StringRef Name) {
  if (Name.consume_front("_Znw") || Name.consume_front("_Zna") ||
      Name.consume_front("_ZdlPv") || Name.consume_front("_ZdaPv")) {
    // The parameters of the replaceable forms: size_t, alignment, nothrow.
    if (!Name.consume_front("m"))
      Name.consume_front("j");
    Name.consume_front("St11align_val_t");
    return Name.empty() || Name == "RKSt9nothrow_t";
  }
  static constexpr StringLiteral Names[] = {
      "malloc",   "calloc",         "realloc", "free",    "aligned_alloc",
      "memalign", "posix_memalign", "valloc",  "pvalloc", "malloc_usable_size"};
  return !Name.starts_with("_") && isListed(Name, Names);
}

bool pta::loadsCode(StringRef Name) {
  return Name == "dlopen" || Name == "dlmopen";
}

/// libgcc names its arithmetic by operation and machine modes: `__udivmodti4`.
static bool isArithmeticHelper(StringRef Name) {
  static constexpr StringLiteral Operations[] = {
      "abs*",   "add*",  "ashl*",   "ashr*",     "bswap*",  "clrsb*", "clz*",
      "cmp*",   "ctz*",  "div*",    "eq*",       "extend*", "ffs*",   "fix*",
      "float*", "ge*",   "gt*",     "le*",       "lshr*",   "lt*",    "mod*",
      "mul*",   "ne*",   "parity*", "popcount*", "powi*",   "sub*",   "trunc*",
      "ucmp*",  "udiv*", "umod*",   "unord*"};
  if (!Name.consume_front("__") || !isListed(Name, Operations))
    return false;
  StringRef Mode = Name.rtrim("234").take_back(2);
  return !Name.contains('_') && Mode.size() == 2 &&
         StringRef("bhsdtx").contains(Mode[0]) &&
         StringRef("ifc").contains(Mode[1]);
}

bool pta::isToolchainSymbol(StringRef Name) {
  // clang-format off
  static constexpr StringLiteral Names[] = {
      // Start-up files.
      "_start", "_init", "_fini", "__libc_csu_*", "_dl_relocate_static_pie",
      "_IO_stdin_used", "data_start", "__data_start", "__dso_handle",
      "__abi_tag", "__TMC_*", "register_tm_clones", "deregister_tm_clones",
      "frame_dummy", "__frame_dummy_*", "__do_global_*", "__do_init*",
      "__do_fini*", "completed.*", "__FRAME_END__", "__EH_FRAME_*",
      "__gmon_start__", "_fp_hw", "call_weak_fn", "set_fast_math",
      "__CTOR_*", "__DTOR_*", "__JCR_*", "dtor_idx.*", "object.0",
      "called.0",
      // The linker.
      "_DYNAMIC", "_GLOBAL_OFFSET_TABLE_", "_PROCEDURE_LINKAGE_TABLE_",
      "_TLS_MODULE_BASE_", "__GNU_EH_FRAME_HDR", "__ehdr_start",
      "__executable_start", "etext", "_etext", "__etext", "edata", "_edata",
      "end", "_end", "__end__", "__bss_*", "_bss_end__", "__start_*", "__stop_*",
      "__preinit_array_*", "__init_array_*", "__fini_array_*", "__rela_iplt_*",
      "__rel_iplt_*", "__AArch64*", "$*",
      // libc_nonshared.a, and libgcc or compiler-rt.
      "atexit", "at_quick_exit", "pthread_atfork", "__pthread_atfork",
      "__stack_chk_fail_local", "__cpu_model", "__cpu_features2",
      "__cpu_indicator_init", "__x86.get_pc_thunk.*", "__aarch64_*",
      "__sfp_handle_exceptions", "__clz_tab", "__popcount_tab", "__emutls_*",
      "__gcc_personality_v0", "get_available_features.*", "has_cpu_feature.*",
      "set_cpu_feature.*",
      // Passes that run after extraction.
      ".*", "GCC_except_table*", "DW.ref.*", "OUTLINED_FUNCTION_*",
      "outlined_ir_func_*", "switch.table.*", "NoopCoro.*", "__NoopCoro_*",
      "__llvm_*", "__cfi_*", "__typeid_*", "__covrec_*", "__profc_*",
      "__profd_*", "__profvp_*", "__odr_asan*", "___asan_*", "asan.module_*",
      "hwasan.*", "msan.module_*", "tsan.module_*", "sancov.module_*",
      "__sancov_*", "__cyg_profile_func_*", "__fentry__",
      // The sanitizers and gcov.
      "__asan_*", "__hwasan_*", "__lsan_*", "__msan_*", "__tsan_*", "__ubsan_*",
      "__sanitizer_*", "__interceptor_*", "___interceptor_*", "__gcov_*",
      "llvm_gcda_*", "llvm_gcov_*", "lprof*", "real_clock_gettime",
      "real_pthread_attr_getstack", "allow_after_dynamic_init",
      "acquire_my_map_info_list", "release_my_map_info_list",
      "unwind_backtrace_signal_arch"};
  static constexpr StringLiteral Mangled[] = {
      "6__asan*", "8__hwasan*", "6__lsan*", "6__msan*", "6__tsan*", "7__ubsan*",
      "11__sanitizer*", "14__interception*", "8__sancov*",
      "21__sancov_lowest_stack", "13unpoison_file*", "19ubsan_GetStackTrace*",
      "23MemcmpInterceptorCommon*"};
  // clang-format on
  // mold names the entries of its tables.
  if (Name.contains("$plt") || Name.contains("$got") || Name.contains("$tls"))
    return true;
  if (Name.consume_front("_Z"))
    return isListed(Name.drop_while(isUpper), Mangled);
  return isListed(Name, Names) || isArithmeticHelper(Name);
}

bool pta::isToolchainFile(StringRef Name) {
  // Not the files that end a link: gold lists all hidden symbols under them.
  // clang-format off
  static constexpr StringLiteral Names[] = {
      "crtbegin.c", "crtfastmath.c", "crt1.o", "Scrt1.o", "gcrt1.o", "crti.o",
      "cpuinfo.o", "GCDAProfiling.c*"};
  static constexpr StringLiteral Sanitizers[] = {
      "asan_*", "hwasan_*", "lsan_*", "msan_*", "tsan_*", "ubsan_*",
      "sanitizer_*", "sancov_*", "interception_*"};
  // clang-format on
  return isListed(Name, Names) || isListed(Name, Sanitizers);
}

bool pta::isRuntimeLibrary(StringRef Name, StringRef Version) {
  // clang-format off
  static constexpr StringLiteral Names[] = {
      "ld-linux*", "ld-musl*", "ld64", "libc", "libgcc_s", "libatomic",
      "libstdc++", "libc++", "libc++abi", "libunwind", "libclang_rt.*",
      "libasan", "libtsan", "libubsan"};
  // clang-format on
  // The other parts of glibc have names, such as libutil, that anyone may use.
  return isListed(Name.split(".so").first, Names) ||
         (Version.starts_with("GLIBC_") &&
          isListed(Name.split(".so").first,
                   {"libm", "libmvec", "libdl", "libpthread", "librt",
                    "libutil", "libresolv"}));
}

bool pta::isDerivedFrom(StringRef Name, function_ref<bool(StringRef)> IsKnown) {
  while (!IsKnown(Name)) {
    size_t Dot = Name.rfind('.');
    if (Dot == StringRef::npos || Dot == 0)
      return false;
    Name = Name.take_front(Dot);
  }
  return true;
}
