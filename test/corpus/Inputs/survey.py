"""Compiles each Dialogflow ES agent in each language, and holds the report against SOURCES.md."""

import json
import subprocess
import sys
from pathlib import Path

agents, output = Path(sys.argv[1]), Path(sys.argv[2])


def report_on(agent, *flags):
    command = ["tspecc", agent, "-emit=coverage", "-o", output, *flags]
    subprocess.run(command, check=True, capture_output=True)
    report = json.loads((output / "coverage/coverage.json").read_text())
    left = [gap for gap in report["gaps"] if gap["status"] in ("missed", "undecided")]
    assert not left, (agent, flags, left[:3])
    return report


at_bound = []
for line in (agents / "SOURCES.md").read_text().splitlines():
    cells = [cell.strip() for cell in line.split("|")[1:-1]]
    if len(cells) != 10 or not cells[0].startswith(("dialogflow-es/", "paper/Bike", "paper/beta")):
        continue
    report = report_on(agents / cells[0])
    declared = [report["model"][key] for key in ("intents", "phrases", "entities", "values")]
    assert declared == [int(cell) for cell in cells[5:9]], (cells[0], declared)

    turns, bound = report["suite"]["turns"], report["suite"]["lower_bound_turns"]
    assert bound <= turns <= 1.02 * bound, (cells[0], turns, bound)
    at_bound.append(turns == bound)
    blocked = report["criteria"]["intent"]["blocked"]
    print(f"{cells[0]}: {turns} turns, bound {bound}, {blocked} intents blocked")

    assert report_on(agents / cells[0], "-O1")["suite"]["turns"] >= turns
    if "langs:" in cells[9]:
        for language in cells[9].split("langs:")[1].split(",")[0].split("+"):
            report_on(agents / cells[0], f"-language={language}")

assert len(at_bound) >= 14 and sum(at_bound) >= 0.9 * len(at_bound), at_bound
