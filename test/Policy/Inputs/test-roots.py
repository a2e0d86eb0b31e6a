"""Prints the test roots of `pta graph --format=json`, demangled and sorted."""

import json
import sys

graph = json.load(sys.stdin)
names = {function["id"]: function["demangled"] for function in graph["functions"]}
for name in sorted(names[root["function"]] for root in graph["roots"] if root["kind"] == "test"):
    print(name)
