"""Which tiers are checked, and how precise each must be."""

# What the cases, the generated programs and the benchmark run by default.
CHECKED_TIERS = ["vta", "andersen"]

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
