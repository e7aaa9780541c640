"""Merge the closest two clusters, one pair at a time: the only way for midpoint linkage."""

import heapq

import numpy as np

from pipeline._util.arrays import Floats
from pipeline.cluster.fast.angles import Angles
from pipeline.cluster.fast.means import Means
from pipeline.cluster.fast.pairs import Pairs

_TIDY_EVERY = 256  # Merges.


def merge_stepwise(space: Means | Pairs | Angles, nodes: list[int] | None = None) -> Floats:
    """Rows of a SciPy linkage matrix. To take over midway, give each slot's node, or −1.

    Each cluster queues its nearest neighbour; an entry whose neighbour has merged is redone on
    arrival. The closest pair is always known to the younger of the two.
    """
    nodes = nodes or list(range(len(space.sizes)))
    slots = {node: slot for slot, node in enumerate(nodes) if node >= 0}
    sizes = {node: space.sizes.item(slot) for node, slot in slots.items()}
    nearest, found = space.search(np.array(list(slots.values())))
    queue = list(zip(found.tolist(), slots, (nodes[n] for n in nearest.tolist()), strict=True))
    heapq.heapify(queue)
    merges, newest = [], max(slots)
    while True:
        distance, node, other = heapq.heappop(queue)
        if node not in slots:
            continue
        if other in slots:
            newest += 1
            sizes[newest] = sizes[node] + sizes[other]
            height = max(distance, 0) * space.unit
            merges.append((min(node, other), max(node, other), height, sizes[newest]))
            if len(slots) == 2:
                return np.array(merges, dtype=np.float64)
            kept, absorbed, node = slots.pop(node), slots.pop(other), newest
            space.join(kept, absorbed)
            slots[node], nodes[kept], nodes[absorbed] = kept, node, -1
            if len(merges) % _TIDY_EVERY == 0 and space.keep(np.array(nodes) >= 0):
                nodes = [living for living in nodes if living >= 0]
                slots = {living: slot for slot, living in enumerate(nodes)}
        distance, slot = space.nearest_to(slots[node])
        heapq.heappush(queue, (distance, node, nodes[slot]))
