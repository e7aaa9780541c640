"""Choose the branches of a tree of blogs that count as groups."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pipeline.cluster.tree import Merge, leaves_under
from pipeline.groups.smoothing import nearest_rows

if TYPE_CHECKING:
    from pipeline._util.arrays import Floats, Ints
    from pipeline.groups.features import Rows

_UNRELATED = 0.1  # The quantile of all similarities that counts as none.
_LONELY = 0.5  # A blog's nearest are taken to be at least this share as near as the usual blog's.
_SAMPLED_ROWS = 1000


def choose_groups(merges: Sequence[Merge], rows: Rows, earlier: Ints | None = None) -> list[int]:
    """`earlier` is a group number for each leaf, or −1; blogs that share one are slower to part."""
    recipe, leaves = rows.recipe, len(rows.points)
    if leaves == 2:
        return [2]
    sums = _scaled_sums(merges, rows)
    if earlier is not None:
        marks = (earlier[:, None] == np.unique(earlier[earlier >= 0])).astype(np.float64)
        together, had_a_group = (
            _pair_sums(merges, marks),
            _pair_sums(merges, marks.sum(axis=1)[:, None]),
        )
        sums += recipe.history_weight * (2 * together - had_a_group)
    sizes = np.array([1] * leaves + [merge[3] for merge in merges])
    pairs = sizes * (sizes - 1) / 2
    first = sizes[_best_branches(merges, sums - recipe.threshold * pairs)]
    # Among many subjects, related ones look much alike, so there the threshold is higher.
    variety = leaves**2 / (first @ first) / recipe.usual_groups
    chosen = _best_branches(
        merges, sums - (recipe.threshold + recipe.slope * np.log(variety)) * pairs
    )
    if rows.fits is None or not recipe.joins_by_name:
        return chosen
    return _joined_by_name(merges, chosen, rows.fits)


def _scaled_sums(merges: Sequence[Merge], rows: Rows) -> Floats:
    """Over each node's pairs: 1 if as alike as each is with its nearest, and 0 if unrelated."""
    points = rows.points
    sample = points[:: -(-len(points) // _SAMPLED_ROWS)]
    pairs = (sample @ sample.T)[np.triu_indices(len(sample), 1)]
    unrelated = min(float(np.quantile(pairs, _UNRELATED)), 0)
    reach = nearest_rows(points, rows.recipe.scale_neighbours)[1].mean(axis=1) - unrelated
    reach = np.maximum(reach, max(_LONELY * np.median(reach), 0.02))
    # With one more column, the product of two rows is their similarity less `unrelated`.
    lifted = np.hstack([points, np.full((len(points), 1), np.sqrt(-unrelated))])
    return _pair_sums(merges, lifted / np.sqrt(reach)[:, None]).round(9)


def _pair_sums(merges: Sequence[Merge], rows: Floats) -> Floats:
    """For each node, the sum of the products of all its pairs of rows."""
    totals, sums = dict(enumerate(rows)), [0.0] * len(rows)
    for node, (first, second, *_) in enumerate(merges, len(rows)):
        one, other = totals.pop(first), totals.pop(second)
        totals[node] = one + other
        sums.append(sums[first] + sums[second] + float(one @ other))
    return np.array(sums)


def _best_branches(merges: Sequence[Merge], scores: Floats) -> list[int]:
    """Those that hold every leaf once, with the highest score in all."""
    leaves = len(merges) + 1
    best = [0.0] * leaves
    for node, (first, second, *_) in enumerate(merges, leaves):
        best.append(max(scores[node], best[first] + best[second]))
    waiting, chosen = [len(best) - 1], []
    while waiting:
        node = waiting.pop()
        if node < leaves or scores[node] == best[node]:
            chosen.append(node)
        else:
            waiting += merges[node - leaves][1::-1]
    return chosen


def _joined_by_name(merges: Sequence[Merge], branches: list[int], fits: Floats) -> list[int]:
    """Less the list's mean, the parts of one large subject look as far apart as whole subjects."""
    totals = {node: fits[list(leaves_under(merges, node))].sum(axis=0) for node in branches}
    for node, (first, second, *_) in enumerate(merges, len(fits)):
        if first in totals and second in totals:
            one, other = totals[first], totals[second]
            if one.any() and other.any() and one.argmax() == other.argmax():
                totals[node] = totals.pop(first) + totals.pop(second)
    return list(totals)
