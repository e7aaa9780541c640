"""`hcluster` beside its peers, each in a fresh process, checked to give the same tree.

python -m benchmarks.clustering [--shared ../shared]
"""

import argparse
import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import fastcluster
import numpy as np
import psutil
from scipy.cluster.hierarchy import cophenet

from benchmarks.common import measure, print_table
from benchmarks.textbook import midpoint_merges
from pipeline import hcluster
from pipeline.files import MEGABYTE
from pipeline.tables.read import read_table
from tests.support.folder import PIPELINE

SHORT = 5  # Seconds. Quicker work is repeated, and its best time counts.


def ours(rows, metric, linkage):
    return hcluster(rows, metric, linkage).merges


def peer(rows, metric, linkage):
    if linkage == "midpoint":
        return np.array(midpoint_merges(rows.tolist()))
    return fastcluster.linkage(rows, linkage, {"pearson": "correlation"}.get(metric, metric))


def bare_product(rows, *_):
    for start in range(0, len(rows), 1000):
        rows[start : start + 1000] @ rows[start:].T


def timed(work, *arguments):
    """The best time, the memory taken beyond the input, and the result."""
    before = psutil.Process().memory_info().rss
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    times = []
    while sum(times) < SHORT and len(times) < 5:
        started = time.perf_counter()
        result = work(*arguments)
        times.append(time.perf_counter() - started)
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    return min(times), (peak - before) / MEGABYTE, result


def apart(*arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(timed, *arguments).result()


def word_counts(rows, columns):
    rng = np.random.default_rng(0)
    subjects = rng.gamma(0.5, 2, (40, columns))
    return rng.poisson(subjects[rng.integers(40, size=rows)] + 0.5) + rng.random((rows, columns))


def agreement(first, second):
    """The share of pairs of rows that the two trees join at the same height."""
    first, second = cophenet(first)[::101], cophenet(second)[::101]
    return np.isclose(first, second, rtol=1e-6, atol=1e-6).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    tables = parser.parse_args().shared / "data/tables"
    finland, blogdata = (
        read_table(tables / n).table.values for n in ("finland.txt", "blogdata.txt")
    )
    # Where distances tie, several trees are right. Moving each point a little leaves one.
    finland = finland + np.random.default_rng(0).random(finland.shape) * 1e-6
    jobs = {
        "Pearson, average, 5,000 × 2,000": (word_counts(5000, 2000), "pearson", "average"),
        "Pearson, average, 20,000 × 80": (word_counts(20_000, 80), "pearson", "average"),
        "Finland, squared Euclidean, average": (finland, "sqeuclidean", "average"),
        "Midpoint, rotated `blogdata.txt`": (blogdata.T.copy(), "pearson", "midpoint"),
    }
    rows = []
    for name, job in jobs.items():
        (seconds, memory, merges), (peer_seconds, peer_memory, expected), (product, *_) = (
            apart(work, *job) for work in (ours, peer, bare_product)
        )
        rows.append(
            [
                name,
                f"{seconds:.3g} s, {memory:,.0f} MB",
                f"{peer_seconds:.3g} s, {peer_memory:,.0f} MB",
                f"{peer_seconds / seconds:,.1f}×",
                f"{seconds / product:.1f}",
                f"{agreement(merges, expected):.2%}",
            ]
        )
    print_table(["Work", "Ours", "Peer", "Faster by", "Matrix products", "Same tree"], rows)
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--metric", "sqeuclidean", "--groups", 4, "--output", folder]
        cost = measure([*PIPELINE, "cluster", "--matrix", tables / "finland.txt", *flags])
    print(f"\nThe whole command on Finland: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
