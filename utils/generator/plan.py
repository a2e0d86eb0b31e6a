"""Draws the shape of a program from a seed.

Each use of a part has a seed of its own, so taking one out leaves the others as they were.
"""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import TypeVar

from . import calls, classes, crowds, library, memory, punning, scalars
from .parts import Carrier, Part, Payload
from .payloads import PAYLOADS

CARRIERS = [carrier for table in (memory, punning, crowds, scalars, calls, classes, library)
            for carrier in table.CARRIERS]
FLOWS_PER_PROGRAM = 10
AnyPart = TypeVar("AnyPart", bound=Part)


@dataclass(frozen=True)
class Hop:
    carrier: Carrier
    seed: int
    nested: bool  # carries the box of the hop before it, rather than the payload


@dataclass(frozen=True)
class Flow:
    number: int
    payload: Payload
    seed: int
    hops: tuple[Hop, ...]

    @property
    def namespace(self) -> str:
        return f"flow{self.number}_"  # the underscore ends the number in a mangled name

    def describe(self) -> str:
        steps = (f" {'in' if hop.nested else 'then'} {hop.carrier.name}" for hop in self.hops)
        return self.payload.name + "".join(steps)


@dataclass(frozen=True)
class Plan:
    flags: tuple[str, ...]
    flows: tuple[Flow, ...]


def draw_plan(seed: int) -> Plan:
    rng = random.Random(seed)
    flags = tuple(flag for flag in ("-fno-strict-aliasing", "-g", "-fvisibility=hidden", "-fPIC")
                  if rng.random() < 0.4)
    with_library = seed % 3 == 0  # its headers make a program several times slower to check

    def pick(parts: list[AnyPart]) -> AnyPart:
        return rng.choice([part for part in parts
                           if (with_library or not part.uses_library)
                           and ("-fno-strict-aliasing" in flags or not part.breaks_aliasing)])

    def draw_flow(number: int) -> Flow:
        hops = tuple(Hop(pick(CARRIERS), rng.getrandbits(32), nested=rng.random() < 0.75)
                     for _ in range(rng.randint(1, 5)))
        return Flow(number, pick(PAYLOADS), rng.getrandbits(32), hops)

    return Plan(flags, tuple(map(draw_flow, range(FLOWS_PER_PROGRAM))))
