"""Writes a plan as a header and two translation units.

Each flow and each hop has a namespace. A hop has two functions, placed at random:

    T carry(T Value) { <put>; return take(inner::carry(Boxed)); }
    T take(W Boxed) { <take> }

The program exits with 0 only if every flow called the function that it was meant to.
"""

from __future__ import annotations

import random
import shutil
from pathlib import Path

from .memory import ADDRESS
from .parts import Filler, Part
from .plan import Flow, Hop, Plan

UNITS = ["a.cpp", "b.cpp"]


def chains_of(flow: Flow) -> list[list[Hop]]:
    """Groups the hops that nest, outermost first, and gives a pointer to those that need one."""
    chains: list[list[Hop]] = []
    is_pointer = False
    for hop in flow.hops:
        if not chains or not hop.nested:
            chains.append([])
            is_pointer = flow.payload.is_pointer
        if hop.carrier.needs_pointer and not is_pointer:
            chains[-1].append(Hop(ADDRESS, hop.seed, nested=True))
            is_pointer = True
        chains[-1].append(hop)
        if hop.carrier.boxed != "T":
            is_pointer = hop.carrier.boxed.endswith("*")
    return chains


class Writer:
    def __init__(self) -> None:
        self.headers: set[str] = set()
        self.text: dict[str, list[str]] = {
            section: [] for section in ["declarations", "inline", *UNITS]}

    def add(self, section: str, namespace: str, code: str) -> None:
        if code:
            lines = "\n".join(line.strip() for line in code.splitlines())
            self.text[section].append(f"namespace {namespace} {{\n{lines}\n}}\n")

    def add_part(self, part: Part, namespace: str, declarations: str, fill: Filler,
                 unit: str) -> None:
        self.headers.update(part.headers)
        self.add("declarations", namespace, fill(f"// {part.name}\n{declarations}"))
        self.add(unit, namespace, fill(part.definitions))

    def add_function(self, namespace: str, head: str, body: str, rng: random.Random) -> None:
        section = rng.choice(["inline", *UNITS])
        prefix = rng.choice(["", "[[gnu::noinline]] "]) + ("inline " if section == "inline" else "")
        self.add("declarations", namespace, f"{prefix}{head};")
        self.add(section, namespace, f"{prefix}{head} {{\n{body}\n}}")

    def add_chain(self, flow: Flow, name: str, chain: list[Hop]) -> None:
        carried = f"{flow.namespace}::T"
        for depth, hop in enumerate(chain):
            rng, carrier = random.Random(hop.seed), hop.carrier
            fill, namespace = Filler(carrier, rng), f"{flow.namespace}::{name}_{depth}"
            declarations = f"using T = {carried};\n{carrier.types}\nusing W = {carrier.boxed};"
            self.add_part(carrier, namespace, declarations, fill, rng.choice(UNITS))
            boxed = f"{name}_{depth + 1}::carry(Boxed)" if depth + 1 < len(chain) else "Boxed"
            self.add_function(namespace, "T carry(T Value)",
                              f"{fill(carrier.put)}\nreturn {namespace}::take({boxed});", rng)
            self.add_function(namespace, "T take(W Boxed)", fill(carrier.take), rng)
            carried = f"{namespace}::W"

    def add_flow(self, flow: Flow) -> None:
        rng, payload, namespace = random.Random(flow.seed), flow.payload, flow.namespace
        answer = str(100 + flow.number)
        fill, unit = Filler(payload, rng, answer=answer), rng.choice(UNITS)
        self.add_part(payload, namespace, f"{payload.types}\nint start();", fill, unit)
        self.add(unit, namespace, f"int start() {{\n{fill(payload.start)}\n}}")
        self.add_function(namespace, "int use(T Value)", fill(payload.use), rng)
        value = "Value"
        for number, chain in enumerate(chains_of(flow)):
            self.add_chain(flow, f"hop{number}", chain)
            value = f"hop{number}_0::carry({value})"
        self.add_function(namespace, "int deliver(T Value)", f"return use({value});", rng)
        self.text[UNITS[0]].append(f"static bool {namespace}works() {{\n"
                                   f"return {namespace}::start() == {answer};\n}}\n")


def write_program(plan: Plan, folder: Path) -> None:
    writer = Writer()
    for flow in plan.flows:
        writer.add_flow(flow)
    works = " && ".join(f"{flow.namespace}works()" for flow in plan.flows)
    writer.text[UNITS[0]].append(f"int main() {{ return !({works}); }}\n")

    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(Path(__file__).with_name("support.h"), folder / "support.h")
    (folder / "program.h").write_text("".join([
        *(f"// {flow.namespace}: {flow.describe()}\n" for flow in plan.flows),
        '#include "support.h"\n', *(f"#include <{name}>\n" for name in sorted(writer.headers)),
        *writer.text["declarations"], *writer.text["inline"]]))
    for unit in UNITS:
        flags = f"// FLAGS: {' '.join(plan.flags)}\n" if unit == UNITS[0] else ""
        (folder / unit).write_text("".join([flags, '#include "program.h"\n', *writer.text[unit]]))
