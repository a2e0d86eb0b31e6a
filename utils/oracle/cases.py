"""Checks PTA on a small program: no executed call missed, no decoy reached.

A case is a source file or a folder of them. `// FLAGS:` lines give compile and link flags.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .analyzers import Result, align, run_pta
from .build import Build, add_build_options, comma_list
from .tiers import ANDERSEN, DECOYS
from .truth import Truth, defined_functions, observe, run

Item = TypeVar("Item")
TIMEOUT = 60
# Flags that give the IR that PTA sees. The plugin sees IR before optimisation.
MODES = {
    "ir-O0": ["-O0"],
    "ir-O2": ["-O2"],
    "plugin-O0": ["-O0"],
    "plugin-O2": ["-O2", "-Xclang", "-disable-llvm-passes"],
}


@dataclass(frozen=True)
class Verdict:
    case: str
    mode: str
    tier: str
    faults: list[str]


def sources_of(case: Path) -> list[Path]:
    return [case] if case.is_file() else sorted([*case.glob("*.c"), *case.glob("*.cpp")])


def flags_of(case: Path) -> list[str]:
    text = "\n".join(source.read_text("utf-8-sig", "replace") for source in sources_of(case))
    return " ".join(re.findall(r"^// FLAGS:(.*)", text, re.M)).split()


def find_faults(result: Result, truth: Truth, mode: str, tier: str) -> list[str]:
    if result.failure:
        return [result.failure]
    reachable = result.reachable or set()
    found = [f"missed edge {a} -> {b}" for a, b in sorted(result.missed(truth.pairs))]
    found += [f"ran but unreachable: {symbol}" for symbol in sorted(truth.executed - reachable)]
    labels = DECOYS.get(tier, ANDERSEN)
    # Plain IR names no static receiver class, and -O2 merges values that the source keeps apart.
    if mode == "ir-O2" or mode == "ir-O0" and "vta" not in labels:
        return found
    decoy = re.compile(rf"decoy_({'|'.join(labels)})", re.I)
    constructor_or_destructor = re.compile(r"[CD][012][EI]")
    return found + [f"decoy reached: {symbol}" for symbol in sorted(reachable - truth.executed)
                    if decoy.search(symbol) and not constructor_or_destructor.search(symbol)]


@dataclass(frozen=True)
class Checker:
    build: Build
    tiers: list[str]
    modes: list[str]
    cache: Path  # of bitcode and traces, which do not depend on PTA

    def check(self, case: Path) -> list[Verdict]:
        verdicts = []
        for mode in self.modes:
            try:
                by_tier = self._check_mode(case, mode)
            except RuntimeError as error:
                by_tier = {tier: [str(error)] for tier in self.tiers}
            verdicts += [Verdict(case.name, mode, tier, found) for tier, found in by_tier.items()]
        return verdicts

    def _check_mode(self, case: Path, mode: str) -> dict[str, list[str]]:
        bitcode, truth = self._trace(case, mode)
        if mode.startswith("ir"):
            return {tier: find_faults(result, truth, mode, tier)
                    for tier, result in self._analyse(bitcode).items()}
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "prog")
            flags = [MODES[mode][0], f"-fplugin={self.build.plugin}"]
            objects = self._compile(case, flags, program.parent)
            run(f"clang++-{self.build.llvm}", "-pthread", *objects, *flags_of(case), "-o", program)
            results = self._analyse(program)
        traced = defined_functions(bitcode, self.build.llvm)
        return {tier: find_faults(result, align(result, truth, traced), mode, tier)
                for tier, result in results.items()}

    def _analyse(self, program: Path) -> dict[str, Result]:
        return {tier: run_pta(self.build.pta, tier, program, TIMEOUT) for tier in self.tiers}

    def _compile(self, case: Path, flags: list[str], folder: Path) -> list[Path]:
        objects = []
        for source in sources_of(case):
            standard = [] if source.suffix == ".c" else ["-std=c++20"]
            objects.append(folder / f"{source.name}.o")
            run(f"clang-{self.build.llvm}", *standard, "-w", "-c", *flags, *flags_of(case),
                source, "-o", objects[-1])
        return objects

    def _trace(self, case: Path, mode: str) -> tuple[Path, Truth]:
        """The case's linked bitcode and what it calls when run, cached by content."""
        llvm = self.build.llvm
        texts = [file.read_bytes() for file in [*sources_of(case), *sorted(case.glob("*.h"))]]
        key = hashlib.sha256(repr([MODES[mode], llvm, texts]).encode()).hexdigest()
        folder = self.cache / f"{case.name}-{key[:12]}"
        bitcode, stored = folder / "prog.bc", folder / "truth.json"
        if not stored.exists():
            folder.mkdir(parents=True, exist_ok=True)
            parts = self._compile(case, ["-emit-llvm", *MODES[mode]], folder)
            run(f"llvm-link-{llvm}", *parts, "-o", bitcode)
            if mode == "plugin-O2":  # split coroutines and inline always_inline, as the run will
                run(f"opt-{llvm}", "-passes=default<O0>", bitcode, "-o", bitcode)
            observe(bitcode, flags_of(case), llvm).save(stored)
        return bitcode, Truth.load(stored)


def add_check_options(parser: argparse.ArgumentParser) -> None:
    def mode_list(text: str) -> list[str]:
        if unknown := set(comma_list(text)) - set(MODES):
            raise argparse.ArgumentTypeError(f"{min(unknown)} is not one of {', '.join(MODES)}")
        return comma_list(text)

    add_build_options(parser)
    parser.add_argument("--modes", type=mode_list, default=list(MODES), metavar="A,B",
                        help=f"default: {','.join(MODES)}")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), metavar="N")


def check_all(check: Callable[[Item], list[Verdict]], items: Sequence[Item], jobs: int) -> int:
    """Prints each failure and the totals, and returns the exit status."""
    passed = failed = 0
    with ThreadPoolExecutor(max(jobs, 1)) as pool:
        results: Iterator[list[Verdict]] = pool.map(check, items)
        for verdict in (verdict for verdicts in results for verdict in verdicts):
            if not verdict.faults:
                passed += 1
                continue
            failed += 1
            print(f"FAIL {verdict.case} {verdict.mode} {verdict.tier}", *verdict.faults[:5],
                  sep="\n    ", flush=True)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0
