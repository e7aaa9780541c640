"""Clusters that are known by the distance of every pair, for linkages that have no means."""

import numpy as np

from pipeline._util.arrays import Flags, Floats, Ints
from pipeline.cluster.distances import CACHED_CELLS, in_halves


class Pairs:
    """Takes over a symmetric matrix. Its rows are always read whole, which is quick."""

    unit = 1.0

    def __init__(self, square: Floats, linkage: str) -> None:
        np.fill_diagonal(square, np.inf)
        self._square, self._linkage = square, linkage
        self.sizes = np.ones(len(square))
        self._gone = np.zeros(len(square))  # Infinite for each that has merged away.

    def search(self, seekers: Ints) -> tuple[Ints, Floats]:
        nearest = np.empty(len(seekers), dtype=np.intp)

        def search_some(places: range) -> None:
            for block in self._blocks(places):
                rows = self._square[seekers[block]]
                rows += self._gone
                nearest[block] = rows.argmin(axis=1)

        in_halves(search_some, len(seekers), len(self.sizes))
        return nearest, self._square[seekers, nearest]

    def merge(self, kept: Ints, absorbed: Ints) -> None:
        order = np.argsort(kept)
        kept, absorbed, square = kept[order], absorbed[order], self._square
        self.sizes[kept] += self.sizes[absorbed]
        share = self.sizes[absorbed] / self.sizes[kept]

        def merge_rows(places: range) -> None:
            for block in self._blocks(places):
                ours, theirs = square[kept[block]], square[absorbed[block]]
                rows = self._joined(ours, theirs, share[block, None])
                rows[:, kept] = self._joined(rows[:, kept], rows[:, absorbed], share)
                square[kept[block]] = rows

        def copy_to_columns(places: range) -> None:
            step = max(CACHED_CELLS // len(kept), 64)
            for start in places[::step]:
                block = slice(start, min(start + step, places.stop))
                square[block, kept] = square[kept, block].T

        in_halves(merge_rows, len(kept), len(self.sizes))
        among = np.triu(square[np.ix_(kept, kept)])  # Rounding must not make it lopsided.
        in_halves(copy_to_columns, len(self.sizes), len(kept))
        square[np.ix_(kept, kept)] = np.maximum(among, among.T)
        self._gone[absorbed] = np.inf

    def _joined(self, ours: Floats, theirs: Floats, share: Floats | float) -> Floats:
        if self._linkage == "complete":
            return np.maximum(ours, theirs, out=ours)
        ours *= 1 - share
        theirs *= share
        return np.add(ours, theirs, out=ours)

    def keep(self, living: Flags) -> bool:
        slots = np.flatnonzero(living)
        if len(slots) > 0.5 * len(living):
            return False
        smaller = self._square.reshape(-1)[: len(slots) ** 2].reshape(len(slots), -1)
        for block in self._blocks(range(len(slots))):  # In place: each row moves to the front.
            smaller[block] = self._square[slots[block]].take(slots, axis=1)
        self._square, self.sizes, self._gone = smaller, self.sizes[living], self._gone[living]
        return True

    def _blocks(self, places: range) -> list[slice]:
        step = max(CACHED_CELLS // len(self.sizes), 1)
        return [slice(start, min(start + step, places.stop)) for start in places[::step]]

    def nearest_to(self, slot: int) -> tuple[float, int]:
        row = self._square[slot] + self._gone
        other = int(row.argmin())
        return row.item(other), other

    def join(self, kept: int, absorbed: int) -> None:
        """For midpoint linkage the distances must be squared ones."""
        row, gap = self._square[kept], self._square.item(kept, absorbed)
        self.sizes[kept] += self.sizes[absorbed]
        share = 0.5 if self._linkage == "midpoint" else self.sizes[absorbed] / self.sizes[kept]
        self._joined(row, self._square[absorbed], share)
        if self._linkage == "midpoint":
            row -= gap / 4
        self._square[:, kept] = row
        self._gone[absorbed] = np.inf
