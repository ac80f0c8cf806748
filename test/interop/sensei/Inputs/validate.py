"""validate.py FOLDER: checks every profile under it with TRACER's validator."""

import sys
from pathlib import Path

from tracer.scripts.validation_script import YamlValidator

paths = sorted(Path(sys.argv[1]).rglob("profiles/*.yml"))
for path in paths:
    errors = YamlValidator().validate(path.read_text())
    assert not errors, (path, errors)
print(f"TRACER accepts {len(paths)} profiles")
