"""Choose the branches of a tree of blogs that count as groups.

Two blogs belong together if their likeness clears a bar. The best branches for any bar are found
exactly, and of those choices the one with the best silhouette wins.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pipeline.clustering.distances import standardised
from pipeline.groups.blending import Likeness
from pipeline.model.tree import Merge, leaves_under

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pipeline.groups.rows import Rows
    from pipeline.model.table import Floats, Ints

    Square = NDArray[np.float32]

BARS = 13
NEAREST = 2
UNRELATED = 0.1  # The quantile of all likenesses that counts as none.
LONELY = 0.5  # A blog's nearest are taken to be at least this share as near as the usual blog's.
STRAY = 0.45  # A last blog with less than this share of a group's own kinship stands alone,
SETTLED_GROUP = 4  # if the group has so many without it.
_SAMPLED_PAIRS = 1_000_000


def choose_groups(merges: Sequence[Merge], rows: Rows, earlier: Ints | None = None) -> list[int]:
    """`earlier` is a group number for each leaf, or −1; blogs that share one are slower to part."""
    assert rows.plain is not None
    leaves, tuning = len(rows.plain), rows.tuning
    if leaves == 2:
        return [2]
    order = np.fromiter(leaves_under(merges, 2 * leaves - 2), np.intp)
    plain = _square(Likeness(rows.plain, rows.languages, tuning.across_languages), order)
    blended = _square(Likeness(standardised(rows.points)), order)
    plain = _evenly_centred(plain, tuning.crowding)
    kinship = _kinship(plain)
    if earlier is not None:
        group = earlier[order]
        known = np.flatnonzero(group >= 0)
        bonus = np.float32(tuning.loyalty_bonus)
        kinship[np.ix_(known, known)] += np.where(group[known] == group[known, None], bonus, -bonus)
    firsts, sizes = np.argsort(order).tolist(), [1] * leaves
    sums = [0.0] * leaves
    for first, second, _, size in merges:
        one, other = (slice(firsts[node], firsts[node] + sizes[node]) for node in (first, second))
        sums.append(sums[first] + sums[second] + float(kinship[one, other].sum(dtype=np.float64)))
        firsts.append(firsts[first])
        sizes.append(size)

    bars = np.linspace(tuning.lowest_bar, tuning.highest_bar, BARS)
    choices = [_best_branches(merges, sums, sizes, bar) for bar in bars.tolist()]
    # Among many subjects, related ones look much alike, so there the bar is higher.
    shares = (
        np.array([sizes[node] for node in _best_branches(merges, sums, sizes, tuning.usual_bar)])
        / leaves
    )
    # A long list needs some number of groups to be read, even if a few would fit it.
    fewest = min(leaves / tuning.readable_size, tuning.readable_groups)
    variety = max(-(shares @ np.log(shares)), np.log(fewest)) - np.log(tuning.usual_groups)
    scores = -tuning.bar_cost * np.abs(bars - tuning.usual_bar - tuning.bar_slope * variety)
    for likeness, share in (plain, tuning.plain_share), (blended, 1 - tuning.plain_share):
        known_scores = {
            c: _silhouette(likeness, np.array([firsts[n] for n in c])) for c in set(choices)
        }
        silhouettes = np.array([known_scores[choice] for choice in choices])
        scores += share * silhouettes / max(silhouettes.max(), 1e-3)
    return list(choices[int(scores.round(6).argmax())])


def _square(likeness: Likeness, order: Ints) -> Square:
    """In the order of the leaves, so that each branch is a block."""
    square = np.empty((len(order), len(order)), dtype=np.float32)
    place = np.argsort(order)
    for block in likeness.blocks():
        square[place[block]] = likeness.of(block)[:, order].round(6)
    return square


def _evenly_centred(likeness: Square, power: float) -> Square:
    """In place: as if each subject, and not each blog, had an equal say in the mean.

    Less a mean that is mostly one large subject, all other blogs look alike for not being on it.
    """
    kinship = _kinship(likeness)
    np.fill_diagonal(kinship, 1)
    crowd = np.power(kinship.clip(0, 1, out=kinship), power, out=kinship).sum(axis=1)
    say = (1 / crowd / (1 / crowd).sum()).astype(np.float32)
    to_mean = likeness @ say
    to_mean -= to_mean @ say / 2
    likeness -= to_mean
    likeness -= to_mean[:, None]
    lengths = np.sqrt(np.maximum(likeness.diagonal(), 1e-6))
    likeness /= lengths
    likeness /= lengths[:, None]
    np.fill_diagonal(likeness, 1)
    return likeness


def _kinship(likeness: Square) -> Square:
    """1 for two blogs that are as alike as each is with its nearest, and 0 for unrelated ones."""
    count = len(likeness)
    step = max(count * count // _SAMPLED_PAIRS, 1)
    sample = likeness[::step][np.arange(0, count, step)[:, None] != np.arange(count)]
    unrelated = min(float(np.quantile(sample, UNRELATED)), 0)
    nearest = np.array(
        [np.partition(row, -NEAREST - 1)[-NEAREST - 1 :].sum() - 1 for row in likeness]
    )
    reach = nearest / NEAREST - unrelated
    scale = (1 / np.sqrt(np.maximum(reach, max(LONELY * np.median(reach), 0.02)))).astype(
        np.float32
    )
    kinship = likeness - np.float32(unrelated)
    kinship *= scale
    kinship *= scale[:, None]
    return kinship


def _best_branches(
    merges: Sequence[Merge], sums: list[float], sizes: list[int], bar: float
) -> tuple[int, ...]:
    """Those whose inner pairs clear the bar by the most in all, in the order of the leaves."""
    leaves = len(merges) + 1
    best, is_whole = [0.0] * leaves, [True] * leaves
    for node, (first, second, *_) in enumerate(merges, leaves):
        whole = sums[node] - bar * sizes[node] * (sizes[node] - 1) / 2
        small, large = sorted((first, second), key=sizes.__getitem__)
        link = (sums[node] - sums[large]) * (sizes[large] - 1) / 2
        is_stray = (
            sizes[small] == 1 and sizes[large] >= SETTLED_GROUP and link < STRAY * sums[large]
        )
        is_whole.append(whole >= best[first] + best[second] and not is_stray)
        best.append(whole if is_whole[-1] else best[first] + best[second])
    waiting, chosen = [len(best) - 1], []
    while waiting:
        node = waiting.pop()
        if is_whole[node]:
            chosen.append(node)
        else:
            waiting += merges[node - leaves][1::-1]
    return tuple(chosen)


def _silhouette(likeness: Square, starts: Ints) -> float:
    """How much nearer a blog is to its own group than to any other, on average."""
    if len(starts) < 2:
        return 0
    sizes = np.diff(starts, append=len(likeness))
    own, everyone = np.repeat(np.arange(len(sizes)), sizes), np.arange(len(likeness))
    distances: Floats = sizes - np.add.reduceat(likeness, starts, axis=1).astype(np.float64)
    inside = distances[everyone, own] / np.maximum(sizes[own] - 1, 1)
    distances[everyone, own] = np.inf
    outside = (distances / sizes).min(axis=1)
    scores = (outside - inside) / np.maximum(np.maximum(outside, inside), 1e-6)
    return float(np.where(sizes[own] > 1, scores, 0).mean())
