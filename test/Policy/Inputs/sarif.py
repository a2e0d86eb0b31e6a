"""Checks the structure of a SARIF log from `pta check`, and prints its findings."""

import json
import sys
from typing import Any


def place(location: dict[str, Any]) -> str:
    """Gives `uri:line`, or the function where there is no position."""
    physical = location.get("physicalLocation")
    if not physical:
        return str(location["logicalLocations"][0]["decoratedName"])
    artifact, region = physical["artifactLocation"], physical["region"]
    assert artifact["uri"].startswith("file:///") or artifact["uriBaseId"] in bases
    assert region["startLine"] >= 1 and region.get("startColumn", 1) >= 1
    return f"{artifact['uri']}:{region['startLine']}"


log = json.load(sys.stdin)
assert log["version"] == "2.1.0" and log["$schema"].endswith("sarif-schema-2.1.0.json")
(run,) = log["runs"]
bases = run["originalUriBaseIds"]
assert all(base["uri"].endswith("/") for base in bases.values())
rules = run["tool"]["driver"]["rules"]
for rule in rules:
    print(f"rule {rule['id']}: {rule['properties']['verdict']}")
for note in run["invocations"][0]["toolConfigurationNotifications"]:
    print(note["level"], place(note["locations"][0]), note["message"]["text"])
for result in run["results"]:
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
    assert (result["kind"] == "fail") == (result["level"] != "none")
    print(result["kind"], result["level"], place(result["locations"][0]), result["message"]["text"])
    for flow in result.get("codeFlows", []):
        (thread,) = flow["threadFlows"]
        for step in thread["locations"]:
            print(" ", place(step["location"]), step["location"]["message"]["text"])
