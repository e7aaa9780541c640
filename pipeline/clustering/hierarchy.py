"""The public clustering function, which picks the algorithm for a method and a shape."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, cast

import numpy as np

from pipeline.clustering import distances, methods
from pipeline.clustering.average import average_linkage
from pipeline.clustering.midpoint import pearson_midpoint

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pipeline.model.table import Floats

_FEW_ROWS = 1000  # Up to here, holding every pair is quickest whatever the shape.
_TALL = 10  # Rows per column from which working from means wins.


@dataclass(frozen=True, eq=False)
class Clustering:
    merges: Floats
    """A SciPy linkage matrix: a row of [a, b, height, size] for each merge, in order."""


def hcluster(rows: ArrayLike, metric: str = "pearson", linkage: str = "average") -> Clustering:
    """Cluster the rows as they are, with no weighting.

    Metrics: pearson (1 − r), euclidean, sqeuclidean. Linkages: average, single, complete,
    ward (euclidean only), midpoint. Raises ValueError for input that has no tree.
    """
    methods.check_method(metric, linkage)
    matrix = _as_matrix(rows, metric, linkage)
    count, columns = matrix.shape
    if linkage == "midpoint" and metric == "pearson":
        return Clustering(pearson_midpoint(matrix))
    is_tall = count > min(max(_FEW_ROWS, _TALL * columns), methods.MAX_ROWS_FROM_PAIRS)
    if is_tall and methods.works_from_means(metric, linkage):
        if metric == "sqeuclidean":
            return Clustering(average_linkage(matrix))
        merges = average_linkage(distances.standardised(matrix))
        merges[:, 2] /= 2  # Between standardised rows, the squared distance is 2(1 − r).
        return Clustering(merges)

    from scipy.cluster import hierarchy

    if linkage == "midpoint":
        merges = hierarchy.linkage(distances.condensed(matrix, "euclidean"), "median")
        merges[:, 2] **= 2 if metric == "sqeuclidean" else 1
        return Clustering(merges)
    name = cast("Literal['average', 'single', 'complete', 'ward']", linkage)
    return Clustering(hierarchy.linkage(distances.condensed(matrix, metric), name))


def linkage_matrix(rows: Floats, metric: str, linkage: str) -> Floats:
    if metric == "cosine":
        merges = hcluster(distances.to_unit_length(rows.copy()), "sqeuclidean", linkage).merges
        merges[:, 2] /= 2
        return merges
    return hcluster(rows, metric, linkage).merges


def _as_matrix(rows: ArrayLike, metric: str, linkage: str) -> Floats:
    try:
        matrix = np.asarray(rows)
        if matrix.ndim == 2:
            methods.check_size(len(matrix), matrix.shape[1], metric, linkage)
        matrix = np.ascontiguousarray(matrix.astype(np.float64, copy=False))
    except TypeError as error:
        raise ValueError(f"the rows must hold numbers: {error}") from error
    if matrix.ndim != 2 or len(matrix) < 2 or not matrix.size:
        raise ValueError("clustering needs at least two rows of numbers, all of one length")
    lowest, highest = matrix.min(axis=1), matrix.max(axis=1)
    unusable = ~(np.maximum(highest, -lowest) <= methods.LARGEST_VALUE)
    if unusable.any():
        raise ValueError(f"row {unusable.argmax()} holds NaN, infinity or a number beyond 1e100")
    if metric == "pearson" and (constant := lowest == highest).any():
        raise ValueError(f"row {constant.argmax()} is constant, so it has no Pearson correlation")
    return matrix
