"""The textbook's method: the closest two clusters become their plain midpoint."""

from __future__ import annotations

import heapq
import math
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from pipeline.clustering.means import Means
    from pipeline.clustering.pairs import Pairs
    from pipeline.model.table import Flags, Floats, Ints

_TIDY_EVERY = 256  # Merges.


def midpoint_linkage(space: Means | Pairs | Angles) -> Floats:
    """A SciPy linkage matrix, whose heights may fall.

    Each cluster queues its nearest neighbour; an entry whose neighbour has merged is redone on
    arrival. The closest pair is always known to the younger of the two.
    """
    count = len(space.sizes)
    nodes = list(range(count))  # For each slot, or −1.
    slots = dict(enumerate(nodes))  # For each living node.
    sizes = [1] * count
    nearest, found = space.search(np.arange(count))
    queue = list(zip(found.tolist(), nodes, nearest.tolist(), strict=True))
    heapq.heapify(queue)
    merges: list[tuple[int, int, float, int]] = []
    while True:
        distance, node, other = heapq.heappop(queue)
        if node not in slots:
            continue
        if other in slots:
            sizes.append(sizes[node] + sizes[other])
            height = max(distance, 0) * space.unit
            merges.append((min(node, other), max(node, other), height, sizes[-1]))
            if len(slots) == 2:
                return np.array(merges, dtype=np.float64)
            kept, absorbed, node = slots.pop(node), slots.pop(other), len(sizes) - 1
            space.halve(kept, absorbed)
            slots[node], nodes[kept], nodes[absorbed] = kept, node, -1
            if len(merges) % _TIDY_EVERY == 0 and space.keep(np.array(nodes) >= 0):
                nodes = [living for living in nodes if living >= 0]
                slots = {living: slot for slot, living in enumerate(nodes)}
        distance, slot = space.nearest_to(slots[node])
        heapq.heappush(queue, (distance, node, nodes[slot]))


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

    def halve(self, kept: int, absorbed: int) -> None:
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
