"""Runs PTA or SVF on a program and reads the call graph that it prints."""

from __future__ import annotations

import json
import os
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .truth import Pair, Truth

MEMORY_CAP = 16 << 30
THUNK = re.compile(r"^_ZTc?(hn?\d+_|vn?\d+_n?\d+_)+")
SVF = Path(os.environ.get("PTA_SVF", Path.home() / ".cache/pta-svf")) / "wpa"
# Without -ff-eq-base and -vt-in-ir, SVF misses plain first-field and optimised virtual calls.
SVF_OPTIONS = ["-ander", "-ff-eq-base", "-vt-in-ir", "-print-fp", "-stat=false"]


@dataclass
class Result:
    seconds: float
    megabytes: float
    failure: str = ""
    pairs: set[Pair] = field(default_factory=set)  # edges of indirect and virtual calls
    direct: set[Pair] = field(default_factory=set)
    open_callers: set[str] = field(default_factory=set)  # with such a call to <external>
    coarsened: bool = False  # at some site
    reachable: set[str] | None = None  # None for SVF, which has no notion of roots
    callees: dict[str, set[str]] = field(default_factory=dict)  # by calls of every kind

    def missed(self, observed: set[Pair]) -> set[Pair]:
        """A call proved direct counts as found, and so does a thunk's target named by SVF."""
        lacking = observed - self.pairs - self.direct
        if self.reachable is None:
            return {(a, b) for a, b in lacking if (a, THUNK.sub("_Z", b)) not in self.pairs}
        return lacking


def measure(command: Sequence[object], timeout: float) -> tuple[Result, str]:
    """Wall time and peak memory of one whole process, and its standard output."""
    with tempfile.TemporaryDirectory() as folder:
        out, err, peak = (Path(folder, name) for name in ("out", "err", "peak"))
        wrapper = ["/usr/bin/time", "-qf%M", f"-o{peak}", "timeout", str(timeout),
                   "prlimit", f"--data={MEMORY_CAP}"]
        with out.open("w") as stdout, err.open("w") as stderr:
            start = time.perf_counter()
            status = subprocess.call(
                wrapper + [str(word) for word in command], stdout=stdout, stderr=stderr)
            result = Result(time.perf_counter() - start, int(peak.read_text()) / 1024)
        if status == 124:
            result.failure = "timeout"
        elif status:
            reason = " ".join(err.read_text(errors="replace").split())[-160:]
            exhausted = "bad_alloc" in reason
            result.failure = "out of memory" if exhausted else f"exit {status}: {reason}"
        result.coarsened = "coarsened site" in err.read_text(errors="replace")
        return result, out.read_text(errors="replace")


def run_pta(pta: Path, tier: str, program: Path, timeout: float) -> Result:
    result, text = measure([pta, "graph", f"--tier={tier}", "--format=tsv", program], timeout)
    if result.failure:
        return result
    callees: dict[str, set[str]] = defaultdict(set)
    result.callees = callees
    for line in text.splitlines()[1:]:
        caller, callee, kind = line.split("\t")[:3]
        callees[caller].add(callee)
        if kind in ("virtual", "indirect") and not callee.startswith("<"):
            result.pairs.add((caller, callee))
        elif kind in ("virtual", "indirect"):
            result.open_callers.add(caller)
        elif kind == "direct":
            result.direct.add((caller, callee))
    result.reachable, pending = set(), ["<root>"]
    while pending:
        fresh = callees[pending.pop()] - result.reachable
        result.reachable |= fresh
        pending += fresh
    return result


def coarsened_share(pta: Path, tier: str, program: Path, timeout: float) -> float | None:
    """Of the virtual and indirect sites. TSV has no row for a site without edges."""
    result, text = measure([pta, "graph", f"--tier={tier}", "--format=json", program], timeout)
    if result.failure:
        return None
    flags = [bool(site["coarsened"]) for site in json.loads(text)["sites"]
             if site["kind"] in ("virtual", "indirect")]
    return sum(flags) / max(len(flags), 1)


def run_svf(program: Path, timeout: float) -> Result:
    result, text = measure([SVF, *SVF_OPTIONS, program], timeout)
    if result.failure:
        return result
    for site in text.split("\nNodeID: ")[1:]:
        head, _, targets = site.partition(" with Targets: ")
        caller = re.search(r"\{fun: ([^ {}]+)", head)
        operand = re.search(r'(?:call|invoke) .*?([%@])[\w.$"-]+\(', head)
        through_alias = operand and operand[1] == "@"  # SVF lists these direct calls too
        if caller and not through_alias:
            result.pairs |= {(caller[1], name) for name in re.findall(r"^\t(\S+)$", targets, re.M)}
    return result


def align(result: Result, truth: Truth, traced: set[str]) -> Truth:
    """Makes a graph built from the plugin's facts comparable with a trace of linked bitcode.

    The traced program has suffixes from linking and coroutine splitting, and its always_inline
    functions (those not in `traced`) are gone, so their calls count for their callers.
    """
    def plain(symbol: str) -> str:
        return re.sub(r"(\.(\d+|resume|destroy|cleanup))+$", "", symbol)

    kept = set(map(plain, traced))
    inlined_into = defaultdict(set)
    for caller, callee in result.direct:
        if plain(callee) not in kept:
            inlined_into[plain(callee)].add(plain(caller))
    result.pairs = {(plain(a), plain(b)) for a, b in result.pairs}
    result.direct = {(plain(a), plain(b)) for a, b in result.direct}
    pending = list(result.pairs)
    while pending:
        caller, callee = pending.pop()
        fresh = {(host, callee) for host in inlined_into[caller]} - result.pairs
        result.pairs |= fresh
        pending += fresh
    result.reachable = set(map(plain, result.reachable or ()))
    return Truth(set(map(plain, truth.executed)), {(plain(a), plain(b)) for a, b in truth.pairs})
