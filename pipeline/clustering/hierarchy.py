"""Pick the algorithm for a method and a shape."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pipeline.clustering import distances, methods
from pipeline.clustering.means import Means
from pipeline.clustering.midpoint import Angles, midpoint_linkage
from pipeline.clustering.pairs import Pairs
from pipeline.clustering.rounds import merge_in_rounds
from pipeline.clustering.spanning import single_linkage

if TYPE_CHECKING:
    from pipeline.model.table import Floats

FEW_ROWS = 1000  # Up to here, SciPy is quickest whatever the shape.
_TALL = 10  # Rows per column from which working from means wins.
_NARROW_FOR_MIDPOINTS = 100


def linkage_matrix(rows: Floats, metric: str, linkage: str) -> Floats:
    """As SciPy's. Every row must have a distance from every other."""
    methods.check_size(len(rows), rows.shape[1], metric, linkage)
    if linkage == "midpoint" and metric in methods.ANGULAR:
        centres = rows.mean(axis=1, keepdims=True) if metric == "pearson" else 0
        return midpoint_linkage(Angles(rows - centres))
    merges = None
    if len(rows) > FEW_ROWS and metric in methods.GEOMETRIC:
        merges = _of_many(rows, metric, linkage)
    return _by_scipy(rows, metric, linkage) if merges is None else merges


def _of_many(rows: Floats, metric: str, linkage: str) -> Floats | None:
    count, columns = rows.shape
    points = distances.as_points(rows, metric)
    fits = count <= methods.MAX_ROWS_FROM_PAIRS
    merges: Floats | None
    if linkage == "average" and metric == "euclidean":
        return merge_in_rounds(Pairs(distances.square(points, root=True), linkage), fits)
    if linkage == "midpoint":
        is_narrow = columns <= _NARROW_FOR_MIDPOINTS
        space = Means(points, linkage) if is_narrow else Pairs(distances.square(points), linkage)
        merges = midpoint_linkage(space)
    elif linkage == "single":
        merges = single_linkage(points)
    elif linkage == "complete" or (linkage == "average" and fits and count <= _TALL * columns):
        merges = merge_in_rounds(Pairs(distances.square(points), linkage), fits)
    else:
        merges = merge_in_rounds(Means(points, linkage), fits)
    if merges is not None:  # So far the heights are squared distances between points.
        merges[:, 2] = distances.from_squared(merges[:, 2], metric)
    return merges


def _by_scipy(rows: Floats, metric: str, linkage: str) -> Floats:
    from scipy.cluster import hierarchy

    is_squared = (metric, linkage) == ("sqeuclidean", "midpoint")
    name: Any = "median" if linkage == "midpoint" else linkage
    merges = hierarchy.linkage(
        distances.condensed(rows, "euclidean" if is_squared else metric), name
    )
    merges[:, 2] **= 2 if is_squared else 1
    return merges
