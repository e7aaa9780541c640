"""The textbook's method under Pearson: the closest two clusters become their plain midpoint."""

from __future__ import annotations

import heapq
import math
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from pipeline.model.table import Floats


def pearson_midpoint(rows: Floats) -> Floats:
    """A SciPy linkage matrix, whose heights may fall.

    A midpoint's dot products are the means of its parts', so the rows are used only once. Each
    cluster queues its nearest neighbour; an entry whose neighbour has merged is redone on arrival.
    """
    count = len(rows)
    centred = rows - rows.mean(axis=1, keepdims=True)
    centred /= np.abs(centred).max()
    products = centred @ centred.T
    scales = 1 / np.sqrt(products.diagonal())
    penalties = np.zeros(count)
    nodes = list(range(count))
    sizes = [1] * count
    scratch = np.empty(count)

    def entry(slot: int) -> tuple[float, int, int, int, int]:
        np.multiply(products[slot], scales, out=scratch)
        np.add(scratch, penalties, out=scratch)
        scratch[slot] = -math.inf
        other = int(scratch.argmax())
        return 1 - scratch.item(other) * scales.item(slot), nodes[slot], nodes[other], slot, other

    queue = [entry(slot) for slot in range(count)]
    heapq.heapify(queue)
    merges: list[tuple[int, int, float, int]] = []
    while len(merges) < count - 1:
        distance, node, other_node, slot, other = heapq.heappop(queue)
        if nodes[slot] != node:
            continue
        if nodes[other] == other_node:
            sizes[slot] += sizes[other]
            merges.append(
                (min(node, other_node), max(node, other_node), max(distance, 0), sizes[slot])
            )
            nodes[slot], nodes[other] = count + len(merges) - 1, -1
            row = products[slot]
            row += products[other]
            row *= 0.5
            row[slot] = length = (row.item(slot) + row.item(other)) / 2
            products[:, slot] = row
            # Only the last merge can join two opposite rows into a constant one.
            scales[slot] = 1 / math.sqrt(length) if length > 0 else 0
            penalties[other] = -math.inf
        heapq.heappush(queue, entry(slot))
    return np.array(merges, dtype=np.float64)
