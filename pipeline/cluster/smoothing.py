"""kNN smoothing: mix each row with its nearest rows, which evens out chance."""

import math
from collections.abc import Iterator
from typing import Any, cast

import numpy as np
from scipy import sparse

from pipeline._util.arrays import Floats, Ints
from pipeline.cluster.distances import BLOCK_CELLS, AnyFloats, product, to_unit_length


def similarities(rows: Floats) -> Iterator[tuple[slice, Floats]]:
    """Between unit rows, a block at a time. They are rounded, so that error breaks no tie."""
    step = max(BLOCK_CELLS // len(rows), 1)
    for start in range(0, len(rows), step):
        block = slice(start, start + step)
        products = product(rows[block], rows.T)
        yield block, products.round(6, out=products)


def largest(similarity: AnyFloats, count: int) -> tuple[Ints, AnyFloats]:
    """The places of each row's largest values, and those values."""
    places = np.argpartition(-similarity, count - 1, axis=1)[:, :count].copy()
    return places, cast(AnyFloats, np.take_along_axis(similarity, places, axis=1))


def nearest_rows(rows: Floats, count: int) -> tuple[Ints, Floats]:
    """For each unit row, the others that are nearest, and its similarity with them."""
    found = []
    for block, similarity in similarities(rows):
        np.fill_diagonal(similarity[:, block.start :], -np.inf)
        found.append(largest(similarity, min(count, len(rows) - 1)))
    places, values = zip(*found, strict=True)
    return np.vstack(places), np.vstack(values)


def mixing(nearest: Ints, weights: AnyFloats, both_ways: bool) -> "sparse.csr_array[Any]":
    """Each row's shares of its neighbours; `both_ways`, also of the rows that have it for one."""
    count, starts = len(nearest), np.arange(len(nearest) + 1) * nearest.shape[1]
    chosen = sparse.csr_array((weights.ravel().clip(0), nearest.ravel(), starts), (count, count))
    graph = chosen.maximum(chosen.T) if both_ways else chosen
    graph.data /= np.repeat(np.maximum(graph.sum(axis=1), 1e-9), np.diff(graph.indptr))
    return graph


def smoothed(own: Floats, neighbours: float, rounds: int) -> Floats:
    """`own` has centred rows of unit length. With 3.5 neighbours, the fourth counts half."""
    rows = own
    for _ in range(rounds):
        nearest, weights = nearest_rows(rows, math.ceil(neighbours))
        # Taking the mean away leaves unrelated rows at −1/(n − 1), not at 0.
        weights += 1 / (len(own) - 1)
        weights[np.arange(len(own)), weights.argmin(axis=1)] *= neighbours % 1 or 1
        shares = mixing(nearest, weights, both_ways=True).astype(rows.dtype)
        rows = to_unit_length(shares @ rows + rows)
    return to_unit_length(rows + own)
