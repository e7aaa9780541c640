"""How well each group survives when the words are drawn again, with replacement."""

from collections.abc import Sequence
from itertools import chain, islice, zip_longest

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline.cluster.distances import constant_rows, standardised
from pipeline.cluster.linkage import linkage_matrix
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import Group
from pipeline.groups.features import Rows, narrowed

BUDGET = 15_000_000  # Cells clustered over all rounds.
MAX_ROUNDS = 24
MAX_BLOGS_IN_A_ROUND = 500


def firmness(groups: Sequence[Group], rows: Rows, method: Method) -> list[float | None]:
    """For each group, the mean overlap (Jaccard) with its best match in each new tree."""
    rng = np.random.default_rng(0)
    source = next(part for part in (rows.wide, rows.plain, rows.points) if part is not None)
    group_of = np.empty(len(source), dtype=np.intp)
    for place, group in enumerate(groups):
        group_of[list(group.members)] = place
    blogs, words = min(len(source), MAX_BLOGS_IN_A_ROUND), source.shape[1]
    overlaps = []
    for _ in range(min(max(BUDGET // (blogs * words), 1), MAX_ROUNDS)):
        chosen = np.arange(blogs)
        if blogs < len(source):  # Groups take turns, so that the small ones are not missed.
            turns = zip_longest(*(rng.permutation(group.members) for group in groups))
            chosen = np.sort(list(islice((x for x in chain(*turns) if x is not None), blogs)))
        drawn = source[chosen].take(np.sort(rng.integers(words, size=words)), axis=1)
        drawn = drawn if rows.wide is None else drawn.astype(np.float32, copy=False)
        usable = ~constant_rows(drawn)
        if usable.sum() >= 2:
            merges = _merges(drawn[usable], rows, method)
            overlaps.append(_best_overlaps(merges, group_of[chosen[usable]], len(groups)))
    rounds = np.count_nonzero(overlaps, axis=0) if overlaps else np.zeros(len(groups))
    means = np.sum(overlaps, axis=0) / np.maximum(rounds, 1)
    return [
        round(float(mean), 2) if count else None for mean, count in zip(means, rounds, strict=True)
    ]


def _merges(drawn: Floats, rows: Rows, method: Method) -> Floats:
    if rows.plain is not None:
        drawn = rows.with_plain(narrowed(standardised(drawn, in_place=True))).points
    return linkage_matrix(drawn, method.metric, method.linkage)


def _best_overlaps(merges: Floats, group_of: Ints, groups: int) -> Floats:
    leaves = len(group_of)
    held = np.zeros((2 * leaves - 1, groups))
    held[np.arange(leaves), group_of] = 1
    for node, (first, second) in enumerate(merges[:, :2].astype(np.intp).tolist(), leaves):
        held[node] = held[first] + held[second]
    best: Floats = (held / (held.sum(axis=1, keepdims=True) + held[-1] - held)).max(axis=0)
    best[held[-1] < 2] = 0  # One member alone would always match itself.
    return best
