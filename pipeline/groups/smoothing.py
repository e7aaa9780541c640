"""kNN smoothing: mix each row with its nearest rows, which evens out chance."""

import math
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from pipeline._util.arrays import Floats, Ints
from pipeline.cluster.distances import BLOCK_CELLS, product, to_unit_length
from pipeline.groups.recipe import Recipe


def similarities(rows: Floats) -> Iterator[tuple[slice, Floats]]:
    """Between unit rows, a block at a time. They are rounded, so that error breaks no tie."""
    step = max(BLOCK_CELLS // len(rows), 1)
    for start in range(0, len(rows), step):
        block = slice(start, start + step)
        products = product(rows[block], rows.T)
        yield block, products.round(6, out=products)


def nearest_rows(rows: Floats, count: int) -> tuple[Ints, Floats]:
    """For each unit row, the others that are nearest, and its similarity with them."""
    count, places, values = min(count, len(rows) - 1), [], []
    for block, similarity in similarities(rows):
        np.fill_diagonal(similarity[:, block.start :], -np.inf)
        places.append(np.argpartition(-similarity, count - 1, axis=1)[:, :count].copy())
        values.append(np.take_along_axis(similarity, places[-1], axis=1))
    return np.vstack(places), np.vstack(values)


def smoothed(own: Floats, neighbours: float, recipe: Recipe) -> Floats:
    """`own` has centred rows of unit length. With 3.5 neighbours, the fourth counts half."""
    rows, count = own, len(own)
    for _ in range(recipe.rounds):
        nearest, weights = nearest_rows(rows, math.ceil(neighbours))
        # Taking the mean away leaves unrelated rows at −1/(n − 1), not at 0.
        weights = np.maximum(weights + 1 / (count - 1), 0)
        weights[np.arange(count), weights.argmin(axis=1)] *= neighbours % 1 or 1
        starts = np.arange(count + 1) * nearest.shape[1]
        chosen = sparse.csr_array((weights.ravel(), nearest.ravel(), starts), (count, count))
        graph = chosen.maximum(chosen.T)
        graph.data /= np.repeat(np.maximum(graph.sum(axis=1), 1e-9), np.diff(graph.indptr))
        rows = to_unit_length(graph.astype(rows.dtype) @ rows + rows)
    return to_unit_length(rows + own)
