"""Clusters that are known by their means alone, so that no matrix of all pairs is needed.

With g the squared gap between two means, their distance is g for midpoint and single linkage,
g plus the spread of each for average linkage, and g over the mean of 1/size for Ward's.

A search ranks in single precision, by a bound that rounding cannot lift above the true distance.
Whatever that leaves in doubt is settled from the differences themselves.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Flags, Floats, Ints
from pipeline.cluster.distances import BLOCK_CELLS, NARROW, squared_norms

Bounds = NDArray[np.float32]

_CACHED_CELLS = 400_000
_WORTH_A_TREE = 128  # Fewer searches than this do not repay building a k-d tree.
_TREE_NEIGHBOURS = 6
_GONE = 1e30  # Infinity would make BLAS warn.


class Means:
    """Distances are squared, and in units of `unit`."""

    def __init__(self, points: Floats, linkage: str, order: Ints | slice = slice(None)) -> None:
        count, self._columns = points.shape
        self._linkage = linkage
        self.means = points[order] - np.median(points[:: max(count // 100, 1)], axis=0)
        # A power of two loses no digits, and keeps every number within single precision.
        scale = 2.0 ** np.frexp(max(self.means.max(), -self.means.min()))[1]
        self.means /= scale
        self.unit = float(scale * scale)
        self.sizes, self._spreads = np.ones(count), np.zeros(count)
        self._shrink = 1 - (self._columns + 8) * float(np.finfo(np.float32).eps)
        # Each column is a mean, then its squared norm and spread, then 1.
        self._table = np.ones((self._columns + 2, count), dtype=np.float32)
        self._living = np.ones(count, dtype=bool)
        self._enter(slice(None))

    def _enter(self, slots: Ints | slice) -> None:
        self._table[:-2, slots] = self.means[slots].T
        own = squared_norms(self.means[slots]) + self._spreads[slots]
        self._table[-2, slots] = self._shrink * own - 1e-30

    def distances(self, first: Ints, second: Ints) -> Floats:
        gaps = self.means[first]
        gaps -= self.means[second]
        return self._from_gaps(squared_norms(gaps), first, second)

    def _from_gaps(self, gaps: Floats, first: Ints, second: Ints) -> Floats:
        if self._linkage == "ward":
            return gaps / (0.5 / self.sizes[first] + 0.5 / self.sizes[second])
        return gaps + (self._spreads[first] + self._spreads[second])

    def search(
        self, seekers: Ints, bar: Callable[[Bounds, Ints], None] | None = None
    ) -> tuple[Ints, Floats]:
        """The nearest other cluster to each. `bar` rules out more, by writing infinity there."""
        nearest, found = np.empty(len(seekers), dtype=np.intp), np.empty(len(seekers))
        waiting = np.arange(len(seekers))
        if self._columns <= NARROW and len(seekers) >= _WORTH_A_TREE and not bar:
            nearest, found, is_sure = self._search_tree(seekers)
            waiting = waiting[~is_sure]
        count = len(self.sizes)
        # Narrow blocks are quickest while they fit the cache, and wide ones while they are tall.
        step = max(_CACHED_CELLS // count, min(self._columns, 4 * BLOCK_CELLS // count), 16)
        scratch = np.empty((min(step, len(waiting)), count), dtype=np.float32)
        halves = (0.5 / self.sizes).astype(np.float32) if self._linkage == "ward" else None
        for start in range(0, len(waiting), step):
            places = waiting[start : start + step]
            block = seekers[places]
            bounds = np.matmul(self._queries(block), self._table, out=scratch[: len(block)])
            if halves is not None:
                own = halves[block]
                bounds /= halves + (own[0] if (own == own[0]).all() else own[:, None])
            bounds[np.arange(len(block)), block] = np.inf
            if bar:
                bar(bounds, block)
            nearest[places], found[places] = self._settled(bounds, block)
        return nearest, found

    def _queries(self, seekers: Ints) -> Bounds:
        queries = self._table[:, seekers].T
        queries[:, :-2] *= -2
        queries[:, -1] = queries[:, -2]
        queries[:, -2] = 1
        return queries

    def _settled(self, bounds: Bounds, seekers: Ints) -> tuple[Ints, Floats]:
        rows, nearest = np.arange(len(seekers)), bounds.argmin(axis=1)
        found = self.distances(seekers, nearest)
        bounds[rows, nearest] = np.inf
        runners_up = bounds[rows, bounds.argmin(axis=1)]
        for row in np.flatnonzero((runners_up < found) & (found > 0)).tolist():
            rivals = np.flatnonzero(bounds[row] < found[row])
            gaps = squared_norms(self.means[rivals] - self.means[seekers[row]])
            exact = self._from_gaps(gaps, seekers[row], rivals)
            if exact.min() < found[row]:
                nearest[row], found[row] = rivals[exact.argmin()], exact.min()
        return nearest, found

    def _search_tree(self, seekers: Ints) -> tuple[Ints, Floats, Flags]:
        from scipy.spatial import KDTree

        living = np.flatnonzero(self._living)
        # One more axis carries the spread: seen from height 0, it adds to the squared distance.
        lifted = np.column_stack([self.means[living], np.sqrt(self._spreads[living])])
        grounded = np.column_stack([self.means[seekers], np.zeros(len(seekers))])
        is_ward = self._linkage == "ward"
        count = min(_TREE_NEIGHBOURS if is_ward else 2, len(living))
        gaps, places = map(np.asarray, KDTree(lifted, balanced_tree=False).query(grounded, count))
        others, own = living[places], seekers[:, None]
        ranks = self._from_gaps(gaps**2, own, others) if is_ward else gaps.copy()
        ranks[others == own] = np.inf
        nearest = others[np.arange(len(seekers)), ranks.argmin(axis=1)]
        found = self.distances(seekers, nearest)
        smallest = living[[self.sizes[living].argmin()]]  # Beyond these, none could be nearer.
        is_sure = (found <= self._from_gaps(gaps[:, -1] ** 2, seekers, smallest)) | (not is_ward)
        return nearest, found, is_sure

    def merge(self, kept: Ints, absorbed: Ints) -> None:
        gaps = self.means[absorbed] - self.means[kept]
        self.sizes[kept] += self.sizes[absorbed]
        share = self.sizes[absorbed] / self.sizes[kept]
        self.means[kept] += share[:, None] * gaps
        if self._linkage == "average":
            self._spreads[kept] += share * (self._spreads[absorbed] - self._spreads[kept])
            self._spreads[kept] += share * (1 - share) * squared_norms(gaps)
        self._enter(kept)
        self._table[-2, absorbed], self._living[absorbed] = _GONE, False

    def keep(self, living: Flags) -> bool:
        if np.count_nonzero(living) > 0.9 * len(living):
            return False
        self.means, self._table = self.means[living], self._table.compress(living, axis=1)
        self.sizes, self._spreads = self.sizes[living], self._spreads[living]
        self._living = self._living[living]
        return True

    # One pair at a time, where the cost of a call counts more than its work.

    def nearest_to(self, slot: int) -> tuple[float, int]:
        if self._linkage == "ward":
            nearest, found = self.search(np.array([slot]))
            return float(found[0]), int(nearest[0])
        query = self._table[:, slot] * -2
        query[-1], query[-2] = self._table[-2, slot], 1
        bounds = query @ self._table
        bounds[slot] = np.inf
        other = int(bounds.argmin())
        gap = self.means[slot] - self.means[other]
        distance = float(gap @ gap) + (self._spreads.item(slot) + self._spreads.item(other))
        bound, bounds[other] = bounds[other], np.inf
        if bounds.item(bounds.argmin()) >= distance:
            return distance, other
        bounds[other] = bound
        nearest, found = self._settled(bounds[None], np.array([slot]))
        return float(found[0]), int(nearest[0])

    def join(self, kept: int, absorbed: int) -> None:
        if self._linkage != "midpoint":
            self.merge(np.array([kept]), np.array([absorbed]))
            return
        mean = self.means[kept]
        mean += self.means[absorbed]
        mean *= 0.5
        self._table[:-2, kept] = mean
        self._table[-2, kept] = self._shrink * float(mean @ mean) - 1e-30
        self._table[-2, absorbed], self._living[absorbed] = _GONE, False
