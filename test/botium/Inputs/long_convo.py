"""Writes an agent of 14 steps with 3 phrases each, and one convo that stands for all 3^14 cases."""

import sys
from pathlib import Path

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
spec, convo = "agent Long {\n", "Long\n"
for step in range(14):
    phrases = [f"{word} {step}" for word in ("go", "next", "onward")]
    spec += f'intent S{step} {{ says "{'", "'.join(phrases)}" reply "at {step}" }}\n'
    convo += f"#me\nSAY_{step}\n#bot\nat {step}\n"
    (folder / f"{step}.utterances.txt").write_text("\n".join([f"SAY_{step}", *phrases]))
steps = " ".join(f"S{step}" for step in range(14))
(folder / "spec.ts").write_text(f"{spec}flow Main {{ {steps} }} }}")
(folder / "long.convo.txt").write_text(convo)
