"""The textbook's midpoints under Pearson or cosine distance."""

import math

import numpy as np

from pipeline._util.arrays import Flags, Floats, Ints


class Angles:
    """1 − cosine. A midpoint's products are the means of its parts', so rows are used once."""

    unit = 1.0

    def __init__(self, rows: Floats) -> None:
        rows = rows / np.abs(rows).max()
        self.sizes = np.ones(len(rows))
        self._products = rows @ rows.T
        self._scales = 1 / np.sqrt(self._products.diagonal())
        self._penalties, self._scratch = np.zeros(len(rows)), np.empty(len(rows))

    def search(self, seekers: Ints) -> tuple[Ints, Floats]:
        found, nearest = zip(*map(self.nearest_to, seekers.tolist()), strict=True)
        return np.array(nearest), np.array(found)

    def nearest_to(self, slot: int) -> tuple[float, int]:
        scratch = np.multiply(self._products[slot], self._scales, out=self._scratch)
        scratch += self._penalties
        scratch[slot] = -math.inf
        other = int(scratch.argmax())
        return 1 - scratch.item(other) * self._scales.item(slot), other

    def join(self, kept: int, absorbed: int) -> None:
        row = self._products[kept]
        row += self._products[absorbed]
        row *= 0.5
        row[kept] = length = (row.item(kept) + row.item(absorbed)) / 2
        self._products[:, kept] = row
        # Only the last merge can join two opposite rows into a constant one.
        self._scales[kept] = 1 / math.sqrt(length) if length > 0 else 0
        self._penalties[absorbed] = -math.inf

    def keep(self, living: Flags) -> bool:
        return False
