"""The cost of whole runs of a program."""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

BIN = Path(sys.argv[1])
ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:7.0f} ms{self.megabytes:5.0f} MB"


def cost_of(command: list[str | Path], runs: int) -> Cost:
    """The median time, and the most memory."""
    seconds, kilobytes = [], 0
    for _ in range(runs):
        start = time.perf_counter()
        # A child of ours would start out with our own peak of memory.
        done = subprocess.run(
            ["time", "-f", " %M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        seconds.append(time.perf_counter() - start)
        if done.returncode != 0:
            sys.exit(f"{command} failed: {done.stderr.decode()[-2000:]}")
        kilobytes = max(kilobytes, int(done.stderr.split()[-1]))
    return Cost(statistics.median(seconds), kilobytes / 1024)
