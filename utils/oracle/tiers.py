"""Which tiers are checked, and how they nest, and how precise each must be."""

# What the cases, the generated programs and the benchmark run by default.
CHECKED_TIERS = ["cha", "rta", "xta", "steensgaard", "vta", "andersen", "1-call", "2-call",
                 "1-object", "2-object", "1-type", "2-type", "selective"]

# The tiers whose edges to defined functions contain those of each tier, directly.
PARENTS: dict[str, list[str]] = {
    "direct": ["cha"], "cha": [], "rta": ["cha"], "xta": ["rta"], "steensgaard": ["rta"],
    "vta": ["rta"], "andersen": ["vta", "steensgaard"]}

RTA = ["cha", "rta"]
ANDERSEN = [*RTA, "vta", "steensgaard", "andersen"]
# A function whose name has decoy_LABEL never runs. Each tier must find these labels unreachable.
DECOYS = {
    "cha": ["cha"],
    "rta": RTA,
    "xta": [*RTA, "xta"],
    "steensgaard": [*RTA, "steensgaard"],
    "vta": [*RTA, "vta"],
    "andersen": ANDERSEN,
    "1-call": [*ANDERSEN, "1call"],
    "2-call": [*ANDERSEN, "1call", "2call"],
    "1-type": [*ANDERSEN, "type"],
    "2-type": [*ANDERSEN, "type"],
    "1-object": [*ANDERSEN, "type", "object"],
    "2-object": [*ANDERSEN, "type", "object"],
    "selective": [*ANDERSEN, "ctx"],
    "cloned": [*ANDERSEN, "1call", "2call", "cloned"],
}


def coarser_than(tier: str) -> set[str]:
    """Every tier that must contain `tier`."""
    parents = PARENTS.get(tier, ["andersen"])
    return {each for parent in parents for each in (parent, *coarser_than(parent))}
