"""What the benchmarks share: measuring a command, and printing a table for the docs."""

import os
import shutil
import subprocess
import time
from contextlib import suppress
from itertools import chain
from statistics import median
from typing import NamedTuple

import psutil

from pipeline._util.files import MEGABYTE

# As for a user, whose modules are compiled once.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak for the command and its child processes together.


def measure(command, cwd=None, watch=True):
    """Watching the memory takes a little of the processor."""
    started = time.perf_counter()
    process = psutil.Popen(
        [str(part) for part in command], cwd=cwd, stdout=subprocess.DEVNULL, env=ENVIRONMENT
    )
    peak = 0
    while watch and process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
        time.sleep(0.02)
    if process.wait():
        raise SystemExit(f"{command} ended with status {process.returncode}")
    return Cost(time.perf_counter() - started, peak / MEGABYTE)


def alternating(commands, folders, repeats, before):
    """The median seconds of each command in its folder. `before` prepares that for each run."""

    def seconds(command, folder):
        before(folder)
        return measure(command, folder, False).seconds

    rounds = [list(map(seconds, commands, folders)) for _ in range(repeats)]
    return [median(own) for own in zip(*rounds, strict=True)]


def back_to_yesterday(folder):
    shutil.copytree(folder / "yesterday", folder / "data", dirs_exist_ok=True)


def print_table(header, rows):
    for row in chain([header, ["---"] * len(header)], rows):
        print(f"| {' | '.join(row)} |", flush=True)
