"""exits.py STATUS COMMAND...: runs the command, stderr joined to stdout, and checks its status."""

import subprocess
import sys

status = subprocess.run(
    sys.argv[2:], stderr=subprocess.STDOUT, restore_signals=False, check=False
).returncode
if status != int(sys.argv[1]):
    sys.exit(f"exit status {status}, expected {sys.argv[1]}")
