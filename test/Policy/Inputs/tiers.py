"""Prints each rule of `pta check --format=json` with its verdict and the tiers that it tried."""

import json
import sys

for rule in json.load(sys.stdin)["rules"]:
    print(rule["name"], rule["verdict"], *rule["tiersTried"])
