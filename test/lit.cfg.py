"""Tests of what users see. lit defines `config` before it runs this file."""

import os
import shlex
import shutil

import lit.formats

config.name = "PTA"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".ll", ".test"]
config.excludes = ["Inputs", "cases"]  # utils/oracle/cases runs the second
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.pta_build, "test")
config.available_features.add(f"llvm-{config.llvm_major}")
if shutil.which("ld.mold"):
    config.available_features.add("mold")
config.environment["PATH"] = os.pathsep.join([config.llvm_tools, config.environment["PATH"]])

# A name must come before the names that are its prefixes.
for name, folder, file in [
    ("%pta_plugin", config.pta_build, "lib/libPTA.so"),
    ("%pta", config.pta_build, "bin/pta"),
    ("%clangxx", config.llvm_tools, "clang++"),
    ("%clang", config.llvm_tools, "clang"),
]:
    config.substitutions.append((name, shlex.quote(os.path.join(folder, file))))

if config.asan_runtime:
    config.environment["LD_PRELOAD"] = config.asan_runtime
    # Clang leaks on purpose, and libLLVM does not unpoison its allocators' memory.
    config.environment["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0"
