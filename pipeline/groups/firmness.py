"""How well each group survives when the words are drawn again, with replacement."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import TYPE_CHECKING

import numpy as np

from pipeline.clustering.distances import constant_rows
from pipeline.clustering.hierarchy import hcluster
from pipeline.groups import weighting

if TYPE_CHECKING:
    from pipeline.model.table import Floats, Ints, Numbers
    from pipeline.model.tree import Tree

BUDGET = 15_000_000  # Cells clustered over all rounds.
MAX_ROUNDS = 40
MAX_BLOGS_IN_A_ROUND = 500


def with_firmness(tree: Tree, counts: Numbers) -> Tree:
    """Firmness is the mean overlap (Jaccard) of a group with its best match in each new tree."""
    assert tree.method
    method, rng = tree.method, np.random.default_rng(0)
    groups = [group for group in tree.groups if len(group.members) > 1]
    group_of = np.full(len(counts), len(groups))
    for place, group in enumerate(groups):
        group_of[list(group.members)] = place
    blogs, words = min(len(counts), MAX_BLOGS_IN_A_ROUND), counts.shape[1]
    overlaps: list[list[float]] = [[] for _ in groups]
    for _ in range(min(max(BUDGET // (blogs * words), 1), MAX_ROUNDS)):
        # Groups take turns, so that a large list's small groups are not missed.
        turns = zip_longest(*(rng.permutation(group.members) for group in tree.groups))
        chosen = np.sort(list(islice((x for x in chain(*turns) if x is not None), blogs)))
        drawn = counts[np.ix_(chosen, rng.integers(words, size=words))]
        usable = ~constant_rows(drawn)
        if usable.sum() < 2:
            continue
        rows = weighting.weighted(drawn[usable], method.weighting, method.metric).rows
        merges = hcluster(rows, method.metric, method.linkage).merges
        best = _best_overlaps(merges, group_of[chosen[usable]], len(groups))
        for place in np.flatnonzero(best).tolist():
            overlaps[place].append(best[place])
    firmness = {
        g.id: round(float(np.mean(o)), 2) for g, o in zip(groups, overlaps, strict=True) if o
    }
    return replace(tree, groups=tuple(replace(g, firmness=firmness.get(g.id)) for g in tree.groups))


def _best_overlaps(merges: Floats, group_of: Ints, groups: int) -> Floats:
    leaves = len(group_of)
    held = np.zeros((2 * leaves - 1, groups + 1))
    held[np.arange(leaves), group_of] = 1
    for node, (first, second) in enumerate(merges[:, :2].astype(np.intp), leaves):
        held[node] = held[first] + held[second]
    best: Floats = (held / (held.sum(axis=1, keepdims=True) + held[-1] - held)).max(axis=0)
    best[held[-1] < 2] = 0  # One member alone would always match itself.
    return best[:groups]
