"""What the benchmarks share: measuring a command, and printing a table for the docs."""

import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from pipeline.files import MEGABYTE


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak for the command and its child processes together.


def measure(command, cwd=None):
    started = time.perf_counter()
    process = psutil.Popen([str(part) for part in command], cwd=cwd, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{command} ended with status {process.returncode}")
    return Cost(time.perf_counter() - started, peak / MEGABYTE)


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
