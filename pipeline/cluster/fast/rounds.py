"""Average, complete and Ward linkage, in rounds of many merges.

Under these a merge never brings a cluster nearer to a third, which has two uses: all mutual nearest
pairs can merge in one round, and a distance whose partner has merged away is still a lower bound.
"""

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline.cluster.fast.means import Means
from pipeline.cluster.fast.pairs import Pairs
from pipeline.cluster.fast.stepwise import merge_stepwise

_MIN_BATCH = 32
_UNKNOWN = -1
_TRIAL_ROUNDS = 40
_SLOW_MERGES = 3  # A round. With fewer, one cluster is drawing the others in one at a time.


class ChainError(Exception):
    """One cluster draws the others in one at a time, and the caller has a quicker way for that."""


def merge_in_rounds(space: Means | Pairs, with_chains: bool = True) -> Floats:
    """A SciPy linkage matrix."""
    clusters = _Clusters(space)
    if isinstance(space, Means):
        clusters.merge_copies(space)
    batch, alive = clusters.alive, [clusters.alive]
    while clusters.alive > 1:
        seekers = clusters.most_needed(batch)
        clusters.nearest[seekers], clusters.bounds[seekers] = space.search(seekers)
        pairs = clusters.closest_pairs()
        if len(pairs):
            clusters.merge(pairs[:, 0], pairs[:, 1], clusters.bounds[pairs[:, 0]])
        # Searching in step with merging keeps the work quadratic when one cluster draws all in.
        batch = max(4 * len(pairs), _MIN_BATCH)
        alive.append(clusters.alive)
        gain = alive[-_TRIAL_ROUNDS] - alive[-1] if len(alive) > _TRIAL_ROUNDS else np.inf
        if clusters.alive > 1 and gain < _SLOW_MERGES * _TRIAL_ROUNDS:
            if not with_chains and 2 * clusters.alive > alive[0]:
                raise ChainError
            clusters.finish_stepwise()
    merges = _in_height_order(np.concatenate(clusters.merges))
    merges[:, 2] *= space.unit
    return merges


class _Clusters:
    def __init__(self, space: Means | Pairs) -> None:
        self.space = space
        self.alive = self.next_node = count = len(space.sizes)
        self.merges: list[Floats] = []
        self.living = np.ones(count, dtype=bool)
        self.heights = np.zeros(count)
        self.nodes = np.arange(count)
        self.nearest = np.full(count, _UNKNOWN)
        self.bounds = np.zeros(count)  # The distance to `nearest`, or a lower bound for it.

    def merge_copies(self, space: Means) -> None:
        """Equal rows would all choose the same neighbour, and so merge one in a round."""
        probe = np.random.default_rng(0).normal(size=space.means.shape[1])
        while self.alive > 1:
            living = np.flatnonzero(self.living)
            keys = np.einsum("ij,j->i", space.means, probe)[living]
            ranked = np.argsort(keys, kind="stable")
            order, keys = living[ranked], keys[ranked]
            places = np.flatnonzero(keys[1:] == keys[:-1])
            places = places[space.distances(order[places], order[places + 1]) == 0]
            if not len(places):
                return
            pairs = _disjoint(order[places], order[places + 1])
            self.merge(pairs[:, 0], pairs[:, 1], np.zeros(len(pairs)))

    def finish_stepwise(self) -> None:
        heights = dict(zip(self.nodes.tolist(), self.heights.tolist(), strict=True))
        merges = merge_stepwise(self.space, np.where(self.living, self.nodes, -1).tolist())
        for node, merge in enumerate(merges, self.next_node):
            below = max(heights[merge[0]], heights[merge[1]])
            merge[2] = heights[node] = max(merge[2] / self.space.unit, below)
        self.merges.append(merges)
        self.alive = 1

    def most_needed(self, batch: int) -> Ints:
        """Clusters with no known neighbour: first those that are another's, then the closest."""
        unknown = np.flatnonzero((self.nearest == _UNKNOWN) & self.living)
        if len(unknown) > batch:
            awaited = np.zeros(len(self.nearest), dtype=bool)
            awaited[self.nearest[self.nearest != _UNKNOWN]] = True
            priority = np.where(awaited[unknown], -1, self.bounds[unknown])
            unknown = unknown[np.argpartition(priority, batch)[:batch]]
        return unknown[np.argsort(self.space.sizes[unknown], kind="stable")]  # Quicker for Ward's.

    def closest_pairs(self) -> Ints:
        known = np.flatnonzero(self.nearest != _UNKNOWN)
        partners = self.nearest[known]
        is_mutual = self.nearest[partners] == known
        mutual: Ints = np.column_stack([known, partners])[is_mutual & (known < partners)]
        # Where distances tie, a partner that prefers another, no nearer, is as good as mutual.
        tied = ~is_mutual & (self.bounds[known] <= self.bounds[partners])
        if not tied.any():
            return mutual
        tied &= ~np.isin(partners, mutual)
        return np.vstack([mutual, _disjoint(known[tied], partners[tied])])

    def merge(self, kept: Ints, absorbed: Ints, distances: Floats) -> None:
        # Rounding must not put a merge below the merges that it builds on.
        heights = np.maximum(distances, np.maximum(self.heights[kept], self.heights[absorbed]))
        self.space.merge(kept, absorbed)
        made = [self.nodes[kept], self.nodes[absorbed], heights, self.space.sizes[kept]]
        self.merges.append(np.column_stack(made))
        self.heights[kept] = self.bounds[kept] = heights
        self.nodes[kept] = np.arange(self.next_node, self.next_node + len(kept))
        self.living[absorbed] = False
        self.next_node += len(kept)
        self.alive -= len(kept)

        changed = np.zeros(len(self.nearest), dtype=bool)
        changed[kept] = changed[absorbed] = True
        self.nearest[changed | changed[self.nearest]] = _UNKNOWN
        if self.space.keep(living := self.living):
            moved = np.where(
                self.nearest == _UNKNOWN, _UNKNOWN, (living.cumsum() - 1)[self.nearest]
            )
            self.nearest, self.nodes, self.living = (
                moved[living],
                self.nodes[living],
                living[living],
            )
            self.heights, self.bounds = self.heights[living], self.bounds[living]


def _disjoint(first: Ints, second: Ints) -> Ints:
    used: set[int] = set()
    pairs = []
    for pair in zip(first.tolist(), second.tolist(), strict=True):
        if used.isdisjoint(pair):
            used.update(pair)
            pairs.append(pair)
    return np.array(pairs, dtype=np.intp).reshape(-1, 2)


def _in_height_order(merges: Floats) -> Floats:
    leaves = len(merges) + 1
    order = np.argsort(merges[:, 2], kind="stable")
    renamed = np.arange(2 * leaves - 1)
    renamed[leaves + order] = np.arange(leaves, 2 * leaves - 1)
    merges = merges[order]
    merges[:, :2] = np.sort(renamed[merges[:, :2].astype(np.intp)], axis=1)
    return merges
