"""Kills tspecc at each change that it makes to the disk, and says what the output then is."""

import itertools
import os
import shutil
import subprocess
from pathlib import Path


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


def compile(spec, folder, **environment):
    command = ["tspecc", spec, "-emit=botium", "-botium-format=txt", "-o", folder]
    return subprocess.run(command, env=os.environ | environment, capture_output=True).returncode


for name in "old", "new":
    compile(f"{name}.ts", name)
    Path(name, "botium/notes.txt").write_text("mine")
whole = {name: contents(f"{name}/botium") for name in ("old", "new")}
assert whole["old"] != whole["new"]
seen = []
for change in itertools.count(1):
    shutil.rmtree("out", ignore_errors=True)
    shutil.copytree("old", "out")
    folder = os.stat("out/botium")
    status = compile(
        "new.ts", "out", LD_PRELOAD=shutil.which("libkill-at-change.so"), KILL_AT=str(change)
    )
    left = contents("out/botium")
    seen.append(next((name for name in whole if left == whole[name]), f"MIXED at {change}"))
    if status == 0:
        assert os.path.samestat(folder, os.stat("out/botium")), "a shell in it would be lost"
        break
    assert compile("new.ts", "out") == 0 and contents("out") == contents("new"), change
print(*(f"{name} x{len(list(run))}" for name, run in itertools.groupby(seen)))
