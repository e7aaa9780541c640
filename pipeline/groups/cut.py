"""Choose the branches of a tree of blogs that count as groups."""

from collections.abc import Sequence

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline.cluster.distances import to_unit_length
from pipeline.cluster.linkage import linkage_matrix
from pipeline.cluster.smoothing import nearest_rows, similarities, smoothed
from pipeline.cluster.tree import Merge, as_merges, leaves_under
from pipeline.groups.recipe import Recipe
from pipeline.text.matrix import HANDFUL

_UNRELATED = 0.1  # The quantile of all similarities that counts as none.
_CLOSENESS = 6  # The power of a similarity, so that only close blogs count.
_SAMPLED_ROWS = 600
USUAL_GROUPS = 6


def number_of_groups(plain: Floats, recipe: Recipe) -> float:
    """From a pilot tree. Groups of unequal sizes count as fewer."""
    sample = np.sort(np.random.default_rng(0).permutation(len(plain))[:_SAMPLED_ROWS])
    points = smoothed(plain[sample], recipe.pilot_neighbours, recipe.rounds)
    merges = as_merges(linkage_matrix(points, "cosine", "average").tolist())
    branches = choose_groups(merges, points, USUAL_GROUPS, recipe)
    sizes = np.array([len(list(leaves_under(merges, node))) for node in branches])
    return float(len(points) ** 2 / (sizes @ sizes))


def choose_groups(
    merges: Sequence[Merge],
    points: Floats,
    groups: float,
    recipe: Recipe,
    plain: Floats | None = None,
    fits: Floats | None = None,
    earlier: Ints | None = None,
) -> list[int]:
    """`plain` are the rows before smoothing. `earlier` is each leaf's last group, or −1."""
    if len(points) == 2:
        return [2]
    # Among many subjects, related ones look much alike, so there the threshold is higher.
    threshold = recipe.threshold + recipe.slope * np.log(min(groups / USUAL_GROUPS, 3))
    pairs = _pair_sums(merges, np.ones((len(points), 1)))
    scores = _pair_sums(merges, _scaled(points, recipe)).round(9) - threshold * pairs
    if plain is not None and len(plain) > HANDFUL:
        own = _pair_sums(merges, _scaled(_evenly_centred(plain, recipe), recipe))
        for node, (first, second, _, size) in enumerate(merges, len(points)):
            inside, count = own[first] + own[second], pairs[first] + pairs[second]
            across = (own[node] - inside) / (pairs[node] - count)
            is_lone = min(first, second) < len(points) and size > HANDFUL
            if across < (recipe.stray if is_lone else recipe.apart) * (
                inside / count if count else 1
            ):
                scores[node] = -np.inf
    if earlier is not None:
        marks = (earlier[:, None] == np.unique(earlier[earlier >= 0])).astype(np.float64)
        were_placed = _pair_sums(merges, marks.sum(axis=1, keepdims=True))
        scores += recipe.history_weight * (2 * _pair_sums(merges, marks) - were_placed)
    chosen = _best_branches(merges, scores)
    return chosen if fits is None else _joined_by_name(merges, chosen, fits, recipe.same_name)


def _scaled(points: Floats, recipe: Recipe) -> Floats:
    """Rows whose products are 1 if as alike as each is with its nearest, and 0 if unrelated."""
    sample = points[:: -(-len(points) // _SAMPLED_ROWS)]
    pairs = (sample @ sample.T)[np.triu_indices(len(sample), 1)]
    unrelated = min(float(np.quantile(pairs, _UNRELATED)), 0)
    reach = nearest_rows(points, recipe.scale_neighbours)[1].mean(axis=1) - unrelated
    # With one more column, the product of two rows is their similarity less `unrelated`.
    lifted = np.hstack([points, np.full((len(points), 1), (-unrelated) ** 0.5, points.dtype)])
    lifted /= np.sqrt(np.maximum(reach, 0.02))[:, None]
    return lifted


def _evenly_centred(rows: Floats, recipe: Recipe) -> Floats:
    """Less a mean that is mostly one large subject, all other blogs look alike for not being on it.

    So here each blog weighs the less, the more others are close to it.
    """
    for _ in range(2):
        crowds = []
        for block, similarity in similarities(_scaled(rows, recipe)):
            np.fill_diagonal(similarity[:, block.start :], 1)
            crowds.append((similarity.clip(0, 1) ** _CLOSENESS).sum(axis=1))
        mean = np.average(rows, axis=0, weights=1 / np.concatenate(crowds))
        rows = to_unit_length(rows - mean.astype(rows.dtype))
    return rows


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


def _joined_by_name(
    merges: Sequence[Merge], branches: list[int], fits: Floats, same: float
) -> list[int]:
    """Less the list's mean, the parts of one large subject look as far apart as whole subjects."""
    totals = {node: fits[list(leaves_under(merges, node))].sum(axis=0) for node in branches}
    for node, (first, second, *_) in enumerate(merges, len(fits)):
        if first in totals and second in totals:
            one, other = totals[first], totals[second]
            is_named = one.max() > 0 and other.max() > 0
            if is_named and np.minimum(one / one.max(), other / other.max()).max() >= same:
                totals[node] = totals.pop(first) + totals.pop(second)
    return list(totals)
