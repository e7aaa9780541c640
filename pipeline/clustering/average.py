"""Average linkage on squared Euclidean distance, with no matrix of all pairs.

The mean squared distance between two clusters is the squared distance between their means plus
the spread of each, so a cluster needs only its mean, spread and size. A merge never brings a
cluster nearer to a third, which has two uses: all mutual nearest pairs can merge in one round,
and a distance whose partner has merged away is still a lower bound.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from pipeline.clustering.distances import BLOCK_CELLS, CANCELLATION, NARROW, squared_norms

if TYPE_CHECKING:
    from pipeline.model.table import Floats, Ints

_MIN_BATCH = 32
_WORTH_A_TREE = 128  # Fewer searches than this do not repay building a k-d tree.
_UNKNOWN = -1


def average_linkage(points: Floats) -> Floats:
    """A SciPy linkage matrix."""
    clusters = _Clusters(points)
    batch = len(points)
    while clusters.alive > 1:
        clusters.find_nearest(clusters.most_needed(batch))
        pairs = clusters.closest_pairs()
        if len(pairs):
            clusters.merge(pairs[:, 0], pairs[:, 1])
        # Searching in step with merging keeps the work quadratic when one cluster draws all in.
        batch = max(4 * len(pairs), _MIN_BATCH)
    return _in_height_order(np.concatenate(clusters.merges))


class _Clusters:
    def __init__(self, points: Floats) -> None:
        count, self.columns = points.shape
        self.alive = self.next_node = count
        self.merges: list[Floats] = []
        # Each row is a mean, then −(its squared norm + its spread)/2: one product ranks them all.
        self.table = np.empty((count, self.columns + 1))
        np.subtract(points, np.median(points[:: max(count // 100, 1)], axis=0), out=self.means)
        self.norms = squared_norms(self.means)
        self.table[:, -1] = -self.norms / 2
        self.spreads = np.zeros(count)  # Infinite once a cluster has merged away.
        self.sizes = np.ones(count)
        self.heights = np.zeros(count)
        self.nodes = np.arange(count)
        self.nearest = np.full(count, _UNKNOWN)
        self.bounds = np.zeros(count)  # The distance to `nearest`, or a lower bound for it.
        self._merge_copies()

    @property
    def means(self) -> Floats:
        return self.table[:, :-1]

    def _merge_copies(self) -> None:
        """Equal rows would all choose the same neighbour, and so merge one in a round."""
        probe = np.random.default_rng(0).normal(size=self.columns)
        while self.alive > 1:
            living = np.flatnonzero(self.spreads < np.inf)
            keys = np.einsum("ij,j->i", self.means, probe)[living]
            ranked = np.argsort(keys, kind="stable")
            order, keys = living[ranked], keys[ranked]
            places = np.flatnonzero(keys[1:] == keys[:-1])
            places = places[
                (self.means[order[places]] == self.means[order[places + 1]]).all(axis=1)
            ]
            if not len(places):
                return
            pairs = _disjoint(order[places], order[places + 1])
            self.merge(pairs[:, 0], pairs[:, 1])

    def most_needed(self, batch: int) -> Ints:
        """Clusters with no known neighbour: first those that are another's, then the closest."""
        unknown = np.flatnonzero((self.nearest == _UNKNOWN) & (self.spreads < np.inf))
        if len(unknown) <= batch:
            return unknown
        awaited = np.zeros(len(self.nearest), dtype=bool)
        awaited[self.nearest[self.nearest != _UNKNOWN]] = True
        priority = np.where(awaited[unknown], -1, self.bounds[unknown])
        return unknown[np.argpartition(priority, batch)[:batch]]

    def find_nearest(self, seekers: Ints) -> None:
        if self.columns <= NARROW and len(seekers) >= _WORTH_A_TREE:
            self.nearest[seekers] = self._search_tree(seekers)
        else:
            step = max(BLOCK_CELLS // len(self.table), 1)
            for start in range(0, len(seekers), step):
                block = seekers[start : start + step]
                self.nearest[block] = self._search_products(block)
        self.bounds[seekers] = self._distances(seekers, self.nearest[seekers])

    def _search_tree(self, seekers: Ints) -> Ints:
        from scipy.spatial import KDTree

        living = np.flatnonzero(self.spreads < np.inf)
        # One more axis carries the spread: seen from height 0, it adds to the squared distance.
        lifted = np.column_stack([self.means[living], np.sqrt(self.spreads[living])])
        grounded = np.column_stack([self.means[seekers], np.zeros(len(seekers))])
        found = living[KDTree(lifted, balanced_tree=False).query(grounded, k=2)[1]]
        return np.where(found[:, 0] == seekers, found[:, 1], found[:, 0])

    def _search_products(self, seekers: Ints) -> Ints:
        queries = self.table[seekers]
        queries[:, -1] = 1
        closeness = queries @ self.table.T
        closeness[np.arange(len(seekers)), seekers] = -np.inf
        nearest: Ints = closeness.argmax(axis=1)
        scale = self.norms[seekers] + self.norms[nearest]
        for place in np.flatnonzero(self._distances(seekers, nearest) < CANCELLATION * scale):
            row = closeness[place]
            rivals = np.flatnonzero(row >= row[nearest[place]] - CANCELLATION * scale[place])
            exact = self._distances(np.full(len(rivals), seekers[place]), rivals)
            nearest[place] = rivals[exact.argmin()]
        return nearest

    def _distances(self, first: Ints, second: Ints) -> Floats:
        gaps = self.means[first]
        gaps -= self.means[second]
        return squared_norms(gaps) + (self.spreads[first] + self.spreads[second])

    def closest_pairs(self) -> Ints:
        known = np.flatnonzero(self.nearest != _UNKNOWN)
        partners = self.nearest[known]
        # Where distances tie, a partner that prefers another, no nearer, is as good as mutual.
        settled = (self.nearest[partners] == known) | (self.bounds[known] <= self.bounds[partners])
        return _disjoint(known[settled], partners[settled])

    def merge(self, kept: Ints, absorbed: Ints) -> None:
        gaps = self.means[absorbed] - self.means[kept]
        squared_gaps = squared_norms(gaps)
        sizes = self.sizes[kept] + self.sizes[absorbed]
        share = self.sizes[absorbed] / sizes
        distances = squared_gaps + (self.spreads[kept] + self.spreads[absorbed])
        # Rounding must not put a merge below the merges that it builds on.
        heights = np.maximum(distances, np.maximum(self.heights[kept], self.heights[absorbed]))
        self.merges.append(
            np.column_stack([self.nodes[kept], self.nodes[absorbed], heights, sizes])
        )

        self.means[kept] += share[:, None] * gaps
        self.spreads[kept] += share * (self.spreads[absorbed] - self.spreads[kept])
        self.spreads[kept] += share * (1 - share) * squared_gaps
        self.norms[kept] = squared_norms(self.means[kept])
        self.table[kept, -1] = -(self.norms[kept] + self.spreads[kept]) / 2
        self.sizes[kept], self.heights[kept], self.bounds[kept] = sizes, heights, heights
        self.nodes[kept] = np.arange(self.next_node, self.next_node + len(kept))
        self.spreads[absorbed] = np.inf
        self.table[absorbed, -1] = -np.finfo(float).max / 4  # Infinity would make BLAS warn.
        self.next_node += len(kept)
        self.alive -= len(kept)

        changed = np.zeros(len(self.nearest), dtype=bool)
        changed[kept] = changed[absorbed] = True
        self.nearest[changed | changed[self.nearest]] = _UNKNOWN
        if self.alive < 0.9 * len(self.table):
            self._compact()

    def _compact(self) -> None:
        living = self.spreads < np.inf
        new_place = np.cumsum(living) - 1
        self.nearest = np.where(self.nearest == _UNKNOWN, _UNKNOWN, new_place[self.nearest])[living]
        self.table, self.norms = self.table[living], self.norms[living]
        self.spreads, self.sizes = self.spreads[living], self.sizes[living]
        self.heights, self.bounds = self.heights[living], self.bounds[living]
        self.nodes = self.nodes[living]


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
