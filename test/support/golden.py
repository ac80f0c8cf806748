"""golden.py [--update] FILE: compares standard input with the file, or rewrites the file."""

import difflib
import sys
from pathlib import Path

path, actual = Path(sys.argv[-1]), sys.stdin.read()
if "--update" in sys.argv:
    path.parent.mkdir(exist_ok=True)
    path.write_text(actual)
elif actual != (expected := path.read_text()):
    lines = difflib.unified_diff(expected.splitlines(True), actual.splitlines(True), str(path))
    sys.exit("".join(lines) + "\nIf the change is intended, run ./dev golden")
