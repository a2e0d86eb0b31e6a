"""The two kinds of part that a program is made of, and the blanks in their C++ text.

A flow makes a payload, passes it through carriers and then calls it. A carrier boxes a value of
any trivially copyable type T in another such type W, so carriers nest in any order.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, field

PADDING = ["", "", "long Count#;", "char Flag#;", "void *Link#;", "int Small#; short Tiny#;",
           "double Weight#;", "void (*Hook#)();", "char Name#[11];", "unsigned Bits# : 3;"]
# Blanks that any part may use. One `$name` has one value throughout one use of a part.
BLANKS = {
    "before": [text.replace("#", "A") for text in PADDING],
    "after": [text.replace("#", "B") for text in PADDING],
    "count": ["3", "4", "5"],
    "slot": ["0", "1", "2"],
    "index": ["$slot", "opaque($slot)"],
    "size": ["sizeof", "opaque(1) * sizeof"],
    "owner": ["void", "struct Own"],
    "copy": ["memcpy", "memcpy", "memmove", "copyCall<$owner>", "copyUp<$owner>",
             "copyDown<$owner>", "copyWords<$owner>"],
    "allocate": ["malloc", "::operator new", "allocateChecked<$owner>", "allocateAligned<$owner>",
                 "allocateAfterHeader<$owner>", "allocateFromArena<$owner>"],
    "noinline": ["", "[[gnu::noinline]]"],
}


@dataclass(frozen=True, kw_only=True)
class Part:
    name: str
    types: str = ""  # declarations, for the header
    definitions: str = ""  # for one translation unit
    headers: tuple[str, ...] = ()  # the C++ library's headers have no suffix
    blanks: dict[str, list[str]] = field(default_factory=dict)
    breaks_aliasing: bool = False  # defined only under -fno-strict-aliasing

    @property
    def uses_library(self) -> bool:
        return any(not header.endswith(".h") for header in self.headers)


@dataclass(frozen=True, kw_only=True)
class Payload(Part):
    """`types` defines T. Whatever is called returns its argument plus `$answer`."""

    start: str  # makes a T, and returns `deliver` of it
    use: str  # calls through `T Value` with argument 0, and returns the result
    is_pointer: bool = True


@dataclass(frozen=True, kw_only=True)
class Carrier(Part):
    boxed: str = "T"  # the type W
    put: str  # defines `W Boxed` from `T Value`; its locals outlive `take`
    take: str = "return Boxed;"
    needs_pointer: bool = False  # T must be a pointer to an object or a function


class Filler:
    """Fills in the blanks of one use of a part."""

    def __init__(self, part: Part, rng: random.Random, **given: str) -> None:
        options = BLANKS | part.blanks
        self._values = {name: rng.choice(values) for name, values in options.items()} | given

    def __call__(self, text: str) -> str:
        return re.sub(r"\$([a-z]+)", lambda blank: self(self._values[blank[1]]), text)
