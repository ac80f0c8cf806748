"""audit.py FILE: checks a generated scenario's promises, and prints its cycles."""

import json
import sys

scenario = json.load(open(sys.argv[1]))
services = {each["name"]: each["services"] for each in scenario["components"]}
taught = {}
for cycle in scenario["cycles"]:
    present = tuple(cycle["present"])
    if cycle["phase"] == "learn":
        taught[present] = cycle["assembly"]
    else:
        assert taught[present] == cycle["assembly"], cycle
        sides = [(s["interface"], s["direction"]) for name in present for s in services[name]]
        other = {"provided": "required", "required": "provided"}
        assert any(sides.count((kind, other[side])) > 1 for kind, side in sides), cycle
    print(cycle["phase"], *present, ":", *(f"{a['from']}>{a['to']}" for a in cycle["assembly"]))
