"""Makes a failing plan smaller while it still fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from .payloads import PAYLOADS
from .plan import Flow, Plan

Item = TypeVar("Item")


def without_one(items: tuple[Item, ...]) -> Iterator[tuple[Item, ...]]:
    return (items[:index] + items[index + 1:] for index in range(len(items)))


def simpler_flows(flow: Flow) -> Iterator[Flow]:
    yield from (replace(flow, hops=hops) for hops in without_one(flow.hops))
    if flow.payload is not PAYLOADS[0]:
        yield replace(flow, payload=PAYLOADS[0])


def simpler_plans(plan: Plan) -> Iterator[Plan]:
    yield from (replace(plan, flows=flows) for flows in without_one(plan.flows) if flows)
    for index, flow in enumerate(plan.flows):
        for simpler in simpler_flows(flow):
            yield replace(plan, flows=(*plan.flows[:index], simpler, *plan.flows[index + 1:]))


def shrink(plan: Plan, fails: Callable[[Plan], bool]) -> Plan:
    """A failing plan from which no one flow or hop can be taken."""
    while simpler := next(filter(fails, simpler_plans(plan)), None):
        plan = simpler
    return plan
