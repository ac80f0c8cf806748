"""manual.py FOLLOW-COMMAND...: runs it with the real SENSEI, and a script for its LLM."""

import shlex
import subprocess
import sys

from simulate import offline, scripted_llm

command = sys.argv[1:]
for program in "sensei-chat", "sensei-check":
    command += ["--put", program, shlex.join(offline(program))]
with scripted_llm():
    sys.exit(subprocess.call(command))
