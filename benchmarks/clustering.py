"""`hcluster` beside its peers, each in a fresh process, checked to give the same tree.

python -m benchmarks.clustering [--shared ../shared]
"""

import argparse
import multiprocessing
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import fastcluster
import numpy as np
import pandas as pd
import psutil
from scipy.cluster.hierarchy import cophenet

from benchmarks.common import measure, print_table
from benchmarks.textbook import midpoint_merges
from pipeline import hcluster
from pipeline._util.files import MEGABYTE
from pipeline.tables.read import read_table
from tests.support.folder import PIPELINE

SHORT = 2  # Seconds. Quicker work is repeated, and its best time counts.
PEER_NAMES = {"pearson": "correlation", "midpoint": "median"}
METHODS = {
    "euclidean": ("ward", "single", "midpoint", "average", "complete"),
    "pearson": ("average", "single", "complete"),
}
PANDAS = """
import fastcluster, pandas
fastcluster.linkage(pandas.read_csv("t.csv", index_col=0).to_numpy(), "average", "correlation")
"""


def ours(rows, metric, linkage):
    return hcluster(rows, metric, linkage).merges


def textbook(rows, *_):
    return np.array(midpoint_merges(rows.tolist()))


def from_pairs(rows, metric, linkage):
    return fastcluster.linkage(
        rows, PEER_NAMES.get(linkage, linkage), PEER_NAMES.get(metric, metric)
    )


def from_vectors(rows, metric, linkage):
    names = PEER_NAMES.get(linkage, linkage), PEER_NAMES.get(metric, metric)
    return fastcluster.linkage_vector(rows, *names)


def peers(metric, linkage):
    if (metric, linkage) == ("pearson", "midpoint"):
        return [textbook]
    return [from_pairs, from_vectors][: 1 + (linkage in ("single", "ward", "midpoint"))]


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
    rng = np.random.default_rng(5)
    for columns in (20, 300):
        points = rng.normal(size=(8000, columns))
        for metric, linkages in METHODS.items():
            for linkage in linkages:
                name = f"{metric.title()}, {linkage}, 8,000 × {columns}"
                jobs[name] = (points, metric, linkage)
    row, noise = rng.normal(size=80), rng.normal(size=(20_000, 80))
    for kind, level in {"even": 0.01, "uneven": rng.uniform(0.001, 0.3, (20_000, 1))}.items():
        name = f"Pearson, average, 20,000 × 80 copies of one row with {kind} noise"
        jobs[name] = (row + level * noise, "pearson", "average")
    chained = row + rng.lognormal(size=(3000, 1)) * noise[:3000]
    jobs["Euclidean, ward, 3,000 × 80 such copies"] = (chained, "euclidean", "ward")
    jobs["Euclidean, ward, 900 × 10"] = (noise[:900, :10].copy(), "euclidean", "ward")

    def compared(name, job):
        seconds, memory, merges = apart(ours, *job)
        results = [apart(work, *job) for work in peers(*job[1:])]
        peer_seconds, peer_memory, expected = min(results, key=lambda result: result[0])
        return [
            name,
            f"{seconds:.3g} s, {memory:,.0f} MB",
            f"{peer_seconds:.3g} s, {peer_memory:,.0f} MB",
            f"{peer_seconds / seconds:,.1f}×",
            f"{agreement(merges, expected):.0%}",
        ]

    rows = (compared(name, job) for name, job in jobs.items())
    print_table(["Work", "Ours", "Peer", "Faster by", "Same tree"], rows)
    for linkage in ("ward", "single"):
        seconds, memory, _ = apart(ours, rng.normal(size=(100_000, 20)), "euclidean", linkage)
        print(f"\n{linkage.title()}, 100,000 × 20: {seconds:.0f} s, {memory:.0f} MB.")
    whole_command()


def whole_command():
    with tempfile.TemporaryDirectory() as folder:
        names = [f"row {n}" for n in range(3000)], [f"column {n}" for n in range(2000)]
        pd.DataFrame(word_counts(3000, 2000).round(4), *names).to_csv(Path(folder, "t.csv"))
        commands = [*PIPELINE, "cluster", "--matrix", "t.csv"], [sys.executable, "-c", PANDAS]
        rounds = [[measure(c, folder, watch=False).seconds for c in commands] for _ in range(5)]
    seconds, peer_seconds = np.median(rounds, axis=0)
    print(
        f"\nThe whole command on a 3,000 × 2,000 CSV: {seconds:.2f} s, against "
        f"{peer_seconds:.2f} s for pandas and fastcluster: {peer_seconds / seconds:.1f}×."
    )


if __name__ == "__main__":
    main()
