"""Turn the branches so that neighbouring leaves are alike."""

import math
from collections.abc import Sequence

import numpy as np

from pipeline._util.arrays import Floats
from pipeline.cluster.distances import as_points, condensed
from pipeline.cluster.tree import Merge

MAX_LEAVES_FOR_BEST_ORDER = 300  # Its cost grows with the cube of the leaves.


def leaf_order(merges: Sequence[Merge], rows: Floats, metric: str) -> list[int]:
    if len(rows) > MAX_LEAVES_FOR_BEST_ORDER:
        return _closest_ends_first(merges, as_points(rows, metric), metric == "precomputed")
    from scipy.cluster import hierarchy

    distances = condensed(rows, metric)
    # SciPy works in single precision here, so the scale matters.
    distances = (distances / (distances.max() or 1)).round(9)
    turned = hierarchy.optimal_leaf_ordering(np.array(merges, dtype=np.float64), distances)
    return [int(leaf) for leaf in hierarchy.leaves_list(turned)]


def _closest_ends_first(merges: Sequence[Merge], points: Floats, are_distances: bool) -> list[int]:
    """Each branch is a string of leaves; a merge ties the two closest ends together."""
    narrow = points.tolist() if points.shape[1] <= 40 else None  # Then numpy is the slower.

    def gap(a: int, b: int) -> float:
        if are_distances:
            return points.item(a, b)
        return (
            math.dist(narrow[a], narrow[b]) if narrow else float((d := points[a] - points[b]) @ d)
        )

    ends = [(leaf, leaf) for leaf in range(len(points))]
    neighbours: list[list[int]] = [[] for _ in points]
    for first, second, *_ in merges:
        pairs = [(a, b) for a in ends[first] for b in ends[second]]
        gaps = {pair: gap(*pair) for pair in dict.fromkeys(pairs)}
        near, far = divmod(pairs.index(min(gaps, key=gaps.__getitem__)), 2)
        neighbours[ends[first][near]].append(ends[second][far])
        neighbours[ends[second][far]].append(ends[first][near])
        ends.append((ends[first][1 - near], ends[second][1 - far]))
    order = [ends[-1][0], neighbours[ends[-1][0]][0]]
    while len(order) < len(points):
        order.append(sum(neighbours[order[-1]]) - order[-2])
    return order
