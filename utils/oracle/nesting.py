"""Checks that a finer tier only takes edges away."""

from __future__ import annotations

from .analyzers import Result
from .tiers import coarser_than
from .truth import Pair


class Nesting:
    """Holds the edges to defined functions that each tier finds in one program."""

    def __init__(self, defined: set[str]) -> None:
        self._defined = defined
        self._edges: dict[str, dict[str, set[str]]] = {}

    def add(self, tier: str, result: Result) -> None:
        if result.failure:
            return
        self._edges[tier] = {caller: callees & self._defined
                             for caller, callees in result.callees.items()}

    def strays(self) -> dict[tuple[str, str], list[Pair]]:
        """For each finer and coarser tier that do not nest, the edges that only the finer has."""
        found = {}
        for fine, edges in self._edges.items():
            for coarse in sorted(coarser_than(fine) & self._edges.keys()):
                wider = self._edges[coarse]
                if extra := sorted((caller, callee) for caller, callees in edges.items()
                                   for callee in callees - wider.get(caller, set())):
                    found[fine, coarse] = extra
        return found
