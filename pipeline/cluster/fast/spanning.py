"""Single linkage as a minimum spanning tree: in each round, every piece joins its nearest."""

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline.cluster.fast.means import Bounds, Means


def single_linkage(points: Floats) -> Floats:
    """A SciPy linkage matrix of squared distances."""
    count = len(points)
    space = Means(points, "single")
    nearest, bounds = space.search(np.arange(count))
    pieces, edges, piece = _Pieces(count), [], np.arange(count)
    while True:
        outward = np.flatnonzero(piece[nearest] != piece)
        outward = outward[np.argsort(bounds[outward], kind="stable")]
        ends = outward[np.sort(np.unique(piece[outward], return_index=True)[1])]
        found = zip(bounds[ends].tolist(), ends.tolist(), nearest[ends].tolist(), strict=True)
        edges += [edge for edge in found if pieces.join(*edge[1:])]
        if len(edges) == count - 1:
            break
        piece = np.array([pieces.root(row) for row in range(count)])
        _look_outward(points, piece, nearest, bounds)
    pieces = _Pieces(count)
    merges = [(*pieces.merge(a, b), height * space.unit) for height, a, b in sorted(edges)]
    return np.array(merges, dtype=np.float64)[:, [0, 1, 3, 2]]


def _look_outward(points: Floats, piece: Ints, nearest: Ints, bounds: Floats) -> None:
    """Renew `nearest` for each row that might hold the shortest way out of its piece."""
    is_stale = piece[nearest] == piece
    shortest = np.full(len(piece), np.inf)
    np.minimum.at(shortest, piece[~is_stale], bounds[~is_stale])
    needed = is_stale & (bounds < shortest[piece])
    largest = piece == np.bincount(piece).argmax()
    if needed[largest].any():  # The others come to it, so it need not search.
        needed[largest], nearest[largest] = False, np.flatnonzero(largest)
    order = np.argsort(piece, kind="stable")  # So that a piece is one stretch of columns.
    starts, stops = (
        np.searchsorted(piece[order], piece[order], side) for side in ("left", "right")
    )

    def bar(block: Bounds, seekers: Ints) -> None:
        for row, start, stop in zip(block, starts[seekers], stops[seekers], strict=True):
            row[start:stop] = np.inf

    seekers = np.flatnonzero(needed[order])
    found, distances = Means(points, "single", order).search(seekers, bar)
    nearest[order[seekers]], bounds[order[seekers]] = order[found], distances


class _Pieces:
    def __init__(self, count: int) -> None:
        self._above, self._nodes, self._sizes = list(range(count)), list(range(count)), [1] * count
        self._next_node = count

    def root(self, row: int) -> int:
        above = self._above
        while above[row] != row:
            row = above[row]
        return row

    def join(self, first: int, second: int) -> bool:
        """False if they are one piece already, as ties allow."""
        is_apart = self.root(first) != self.root(second)
        if is_apart:
            self.merge(first, second)
        return is_apart

    def merge(self, first: int, second: int) -> tuple[int, int, int]:
        """The two nodes, and the size of the one that they make."""
        small, large = sorted((self.root(first), self.root(second)), key=self._sizes.__getitem__)
        low, high = sorted((self._nodes[small], self._nodes[large]))
        self._above[small], self._nodes[large] = large, self._next_node
        self._sizes[large] += self._sizes[small]
        self._next_node += 1
        return low, high, self._sizes[large]
