"""agree.py SPEC FOLDER [FLAG...]: serves each mutant to real Botium and to `tspec run`."""

import json
import subprocess
import sys
from pathlib import Path

INTEROP = Path(__file__).parents[2] / "interop"
sys.path.append(str(INTEROP))
from botium_check import stand_in  # noqa: E402

spec, folder = sys.argv[1], Path(sys.argv[2]).resolve()
subprocess.run(["tspecc", spec, "-emit=botium", "-o", folder], check=True)
subprocess.run(["tspec", "mutate", spec, "-o", folder, *sys.argv[3:]], check=True)
mutants = json.loads((folder / "mutate/mutants.json").read_text())["mutants"]

for mutant in mutants:
    with stand_in(spec, "--mutant", mutant["id"]) as url:
        command = ["node", INTEROP / "run-botium.js", "current", folder / "botium", url, "direct"]
        verdicts = json.loads(subprocess.check_output(command))["verdicts"]
        subprocess.run(["tspec", "run", spec, "--bot", url, "-o", folder], check=False)
    results = json.loads((folder / "run/results.json").read_text())["cases"]
    botium = {verdict["name"] for verdict in verdicts if verdict["error"]}
    ours = {result["name"] for result in results if result["verdict"] == "failed"}
    assert botium == ours, (mutant, botium, ours)
    assert mutant["killed_by"] in botium if mutant["verdict"] == "killed" else not botium, mutant

print(len(mutants), "mutants,", sum(m["verdict"] == "killed" for m in mutants), "killed")
