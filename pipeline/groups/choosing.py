"""Choose the branches of a tree of blogs that count as groups.

Two blogs belong together if their likeness clears a bar. The best branches for any bar are found
exactly, and of those choices the one with the best silhouette wins.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from pipeline.cluster.distances import standardised
from pipeline.cluster.tree import Merge, leaves_under
from pipeline.groups.blending import Likeness
from pipeline.groups.kinship import evenly_centred, kinship_of, sameness, square

if TYPE_CHECKING:
    from pipeline._util.arrays import Floats, Ints
    from pipeline.groups.features import Rows
    from pipeline.groups.kinship import Square

BARS = 19
APART = 0.3  # Two branches stay apart with less than this share of their own kinship between them,
STRAY = 0.52  # and one blog beside more than a few with less than this.
FEW = 3


class _Branches:
    """Each node as a run of the leaves in the tree's order."""

    def __init__(self, merges: Sequence[Merge]) -> None:
        self.merges, leaves = merges, len(merges) + 1
        self.order = np.fromiter(leaves_under(merges, 2 * leaves - 2), np.intp)
        self.firsts: list[int] = np.argsort(self.order).tolist()
        self.sizes = [1] * leaves
        for first, _, _, size in merges:
            self.firsts.append(self.firsts[first])
            self.sizes.append(size)

    def sums(self, values: Square) -> Floats:
        """For each node, over all its pairs of leaves."""
        sums = [0.0] * len(self.order)
        for first, second, *_ in self.merges:
            across = values[self._run(first), self._run(second)].sum(dtype=np.float64)
            sums.append(sums[first] + sums[second] + float(across))
        return np.array(sums)

    def _run(self, node: int) -> slice:
        return slice(self.firsts[node], self.firsts[node] + self.sizes[node])


def choose_groups(merges: Sequence[Merge], rows: Rows, earlier: Ints | None = None) -> list[int]:
    """`earlier` is a group number for each leaf, or −1; blogs that share one are slower to part."""
    assert rows.plain is not None
    leaves, tuning = len(rows.plain), rows.tuning
    if leaves == 2:
        return [2]
    tree = _Branches(merges)
    plain = Likeness(rows.plain, rows.languages, tuning.across_languages)
    own = tree.sums(kinship_of(evenly_centred(square(plain, tree.order), tuning.crowding)))
    blended = square(Likeness(standardised(rows.points)), tree.order)
    # Blending evens out the chance in thin feeds, but it also blurs small groups.
    sums = own + rows.thinness * (tree.sums(kinship_of(blended)) - own) if rows.thinness else own
    slope = tuning.bar_slope
    if rows.subjects is not None:
        slope += tuning.sameness_slope * np.linalg.norm(rows.subjects, axis=1).mean()
        beyond = sameness(rows.subjects[tree.order], tuning.usual_sameness)
        sums = sums + tuning.sameness_weight * tree.sums(beyond)
    if earlier is not None:
        loyalty = tuning.loyalty_bonus * tree.sums(_were_together(earlier[tree.order]))
        sums, own = sums + loyalty, own + loyalty
    best_for = partial(_best_branches, tree, sums.tolist(), _are_forced(tree, own))

    bars = np.linspace(tuning.lowest_bar, tuning.highest_bar, BARS)
    choices = [best_for(bar) for bar in bars.tolist()]
    # Among many subjects, related ones look much alike, so there the bar is higher.
    shares = np.array([tree.sizes[node] for node in best_for(tuning.usual_bar)]) / leaves
    # A long list needs some number of groups to be read, even if a few would fit it.
    fewest = min(leaves / tuning.readable_size, tuning.readable_groups)
    variety = max(-(shares @ np.log(shares)), np.log(fewest)) - np.log(tuning.usual_groups)
    known = {c: _silhouette(blended, np.array([tree.firsts[n] for n in c])) for c in set(choices)}
    scores = np.array([known[choice] for choice in choices]) / max(*known.values(), 1e-3)
    scores -= tuning.bar_cost * np.abs(bars - tuning.usual_bar - slope * variety)
    return list(choices[int(scores.round(6).argmax())])


def _were_together(groups: Ints) -> Square:
    """1 or −1, and 0 for a blog that had no group."""
    signs = np.where(groups == groups[:, None], np.float32(1), np.float32(-1))
    signs[groups < 0] = signs[:, groups < 0] = 0
    return signs


def _are_forced(tree: _Branches, sums: Floats) -> list[bool]:
    """For each merge, whether its sides are too little alike to be one group under any bar."""
    found = []
    for node, (first, second, *_) in enumerate(tree.merges, len(tree.order)):
        small, large = sorted((tree.sizes[first], tree.sizes[second]))
        inside = sums[first] + sums[second]
        pairs = (small * (small - 1) + large * (large - 1)) / 2
        share = STRAY if small == 1 and large > FEW else APART
        found.append(bool((sums[node] - inside) * pairs < share * inside * small * large))
    return found


def _best_branches(
    tree: _Branches, sums: list[float], is_forced: list[bool], bar: float
) -> tuple[int, ...]:
    """Those whose inner pairs clear the bar by the most in all, in the order of the leaves."""
    merges, leaves = tree.merges, len(tree.order)
    best, is_whole = [0.0] * leaves, [True] * leaves
    for node, (first, second, _, size) in enumerate(merges, leaves):
        whole, parts = sums[node] - bar * size * (size - 1) / 2, best[first] + best[second]
        is_whole.append(whole >= parts and not is_forced[node - leaves])
        best.append(whole if is_whole[-1] else parts)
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
