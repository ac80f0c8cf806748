import json
import subprocess
import sys
from pathlib import Path

INTEROP = Path(__file__).parents[2] / "interop"
sys.path.insert(0, str(INTEROP))
from botium_check import stand_in  # noqa: E402

spec, folder = sys.argv[1], Path(sys.argv[2])
with stand_in(spec) as url:
    command = ["tspecc", spec, "-emit=botium,coverage", "-o", folder, f"-botium-url={url}"]
    subprocess.run(command, check=True)
    ours = json.loads((folder / "coverage/coverage.json").read_text())
    print(ours["suite"]["cases"], "cases compiled")
    command = [INTEROP / "node_modules/.bin/botium-cli", "run", "json"]
    stats = json.loads(subprocess.check_output(command, cwd=folder / "botium"))["stats"]
    print(stats["passes"], "passed,", stats["failures"], "failed")
