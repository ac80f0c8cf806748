"""count_flows.py FOLDER: compares the flows found in each document with expected.tsv."""

import csv
import json
import subprocess
import sys
from pathlib import Path

folder, found, expected = Path(sys.argv[1]), 0, 0
for row in csv.DictReader((folder / "expected.tsv").open(), delimiter="\t"):
    command = ["tspecc", folder / row["file"], "-emit=uat", "-o", sys.argv[2]]
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    count = len(json.loads(Path(sys.argv[2], "uat/uat.json").read_text())["Tests"])
    print(f"{row['file']}: {count} of {row['flows']}{' TOO MANY' * (count > int(row['flows']))}")
    found, expected = found + count, expected + int(row["flows"])
print(f"found {found} of {expected}")
assert found >= 0.95 * expected
