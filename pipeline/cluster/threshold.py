"""Average linkage cut at a similarity, for items of which most are like no other."""

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Ints


def clusters_above(similarity: NDArray[np.float32], cut: float) -> Ints:
    """For each item, one item of its cluster. `similarity` is symmetric, and is overwritten.

    It follows chains of nearest neighbours, and sets aside whatever has none above the cut.
    """
    np.fill_diagonal(similarity, -np.inf)
    cluster = np.arange(len(similarity))
    waiting = np.flatnonzero(similarity.max(axis=1) >= cut).tolist()
    sizes = [1] * len(similarity)
    absent = np.zeros(len(similarity), dtype=np.float32)  # −∞ for each that has merged or is done.
    chain: list[int] = []
    while chain or waiting:
        if not chain:
            chain.append(waiting.pop())
        last = chain[-1]
        row = similarity[last] + absent
        nearest = int(row.argmax())
        if absent[last] or row[nearest] < cut:
            absent[chain.pop()] = -np.inf
        elif len(chain) > 1 and row[chain[-2]] >= row[nearest] - 1e-6:  # Rounding is a tie.
            kept, size = chain[-2], sizes[chain[-2]] + sizes[last]
            mean = (sizes[kept] * similarity[kept] + sizes[last] * similarity[last]) / size
            similarity[kept] = similarity[:, kept] = mean
            sizes[kept], absent[last], cluster[last] = size, -np.inf, kept
            del chain[-2:]
            waiting.append(kept)
        else:
            chain.append(nearest)
    while ((roots := cluster[cluster]) != cluster).any():
        cluster = roots
    return cluster
