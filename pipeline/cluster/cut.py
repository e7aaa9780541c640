"""Choose the height at which to cut the tree of any table, by silhouette."""

import math
from collections.abc import Sequence

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline.cluster.distances import between
from pipeline.cluster.tree import Merge, cut, leaves_under

JUDGED_ROWS = 1500
TOLERATED_ERRORS = 0.25  # Fewer groups win with a silhouette this many standard errors worse.
CLEAR = 0.25  # A lower silhouette shows no real structure.
PASSABLE = 0.5  # A silhouette, as a share of the best.


def choose_cut(merges: Sequence[Merge], rows: Floats, metric: str, are_counts: bool) -> list[int]:
    if len(rows) == 2:
        return [2]
    sample = _sample(len(rows), JUDGED_ROWS)
    scores = _silhouettes(merges, _distances(rows, sample, metric), sample)
    return cut(
        merges, _fewest_near_the_best(_readable(scores, len(rows)) if are_counts else scores)
    )


def _readable(scores: dict[int, Floats], leaves: int) -> dict[int, Floats]:
    """Unsmoothed counts group weakly at every level, so about √n groups, which read well."""
    root = math.sqrt(leaves)
    is_clear = max(score.mean() for score in scores.values()) > CLEAR
    allowed = _passable(scores) if is_clear else scores
    return {k: scores[k] for k in allowed if 0.6 * root <= k <= 1.6 * root} or scores


def _sample(count: int, most: int) -> Ints:
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


def _distances(rows: Floats, sample: Ints, metric: str) -> Floats:
    if metric == "precomputed":
        return rows[np.ix_(sample, sample)]
    chosen = rows[sample]
    return between(chosen, chosen, "euclidean" if metric == "sqeuclidean" else metric)


def _passable(scores: dict[int, Floats]) -> list[int]:
    best = max(score.mean() for score in scores.values())
    return [k for k, score in scores.items() if score.mean() >= min(best, PASSABLE * best)]


def _silhouettes(merges: Sequence[Merge], distances: Floats, sample: Ints) -> dict[int, Floats]:
    """For each number of groups, how much nearer each sampled leaf is to its own than to any."""
    leaves = len(merges) + 1
    most = min(leaves - 1, max(60, 4 * math.isqrt(len(sample))))
    slots = {node: slot for slot, node in enumerate(cut(merges, most))}
    slot_of = np.empty(leaves, dtype=np.intp)
    for node, slot in slots.items():
        slot_of[list(leaves_under(merges, node))] = slot
    own, everyone = slot_of[sample], np.arange(len(sample))
    distances[distances < 1e-12 * distances.max()] = 0  # Rounding must not tell copies apart.
    np.fill_diagonal(distances, 0)
    sums = np.stack([distances[own == slot].sum(axis=0) for slot in range(most)])
    sizes = np.bincount(own, minlength=most)
    scores = {}
    for groups in range(most, 1, -1):
        means = sums / np.maximum(sizes, 1)[:, None]
        means[sizes == 0] = means[own, everyone] = np.inf
        inside = sums[own, everyone] / np.maximum(sizes[own] - 1, 1)
        outside = means.min(axis=0)
        with np.errstate(invalid="ignore"):  # Copies give 0/0, and a lone group ∞/∞.
            score = np.nan_to_num((outside - inside) / np.maximum(outside, inside))
        scores[groups] = np.where(sizes[own] > 1, score, 0)
        kept, absorbed = (slots[node] for node in merges[leaves - groups][:2])
        slots[2 * leaves - groups] = kept
        sums[kept] += sums[absorbed]
        sizes[kept] += sizes[absorbed]
        sizes[absorbed] = 0
        own[own == absorbed] = kept
    return scores


def _fewest_near_the_best(scores: dict[int, Floats]) -> int:
    best = max(scores.values(), key=np.mean)
    if not best.any():  # Nothing tells any row from another.
        return 1
    enough = best.mean() - TOLERATED_ERRORS * best.std() / math.sqrt(len(best)) - 1e-9
    return min(groups for groups, score in scores.items() if score.mean() >= enough)
