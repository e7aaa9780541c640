"""Pick the algorithm for a method and a shape."""

from contextlib import suppress
from typing import Any

from pipeline._util.arrays import Floats
from pipeline.cluster import distances, methods
from pipeline.cluster.fast.angles import Angles
from pipeline.cluster.fast.means import Means
from pipeline.cluster.fast.pairs import Pairs
from pipeline.cluster.fast.rounds import ChainError, merge_in_rounds
from pipeline.cluster.fast.spanning import single_linkage
from pipeline.cluster.fast.stepwise import merge_stepwise

FEW_ROWS = 1000  # Up to here, SciPy is quickest whatever the shape.
_CHAINED_ROWS = 5000  # And up to here, where one cluster draws in the rest.
_TALL = 10  # Rows per column from which working from means wins.
_NARROW_FOR_MIDPOINTS = 100


def linkage_matrix(rows: Floats, metric: str, linkage: str) -> Floats:
    """As SciPy's. Every row must have a distance from every other."""
    methods.check_size(len(rows), rows.shape[1], metric, linkage)
    if linkage == "midpoint" and metric in methods.ANGULAR:
        centres = rows.mean(axis=1, keepdims=True) if metric == "pearson" else 0
        return merge_stepwise(Angles(rows - centres))
    if len(rows) > FEW_ROWS and metric in methods.GEOMETRIC:
        with suppress(ChainError):
            return _of_many(rows, metric, linkage)
    return _by_scipy(rows, metric, linkage)


def _of_many(rows: Floats, metric: str, linkage: str) -> Floats:
    count, columns = rows.shape
    points = distances.as_points(rows, metric)
    if linkage == "average" and metric == "euclidean":
        return merge_in_rounds(Pairs(distances.square(points, root=True), linkage))
    needs_pairs = {
        "complete": True,
        "midpoint": columns > _NARROW_FOR_MIDPOINTS,
        "average": count <= min(_TALL * columns, methods.MAX_ROWS_FROM_PAIRS),
        "ward": False,
    }
    if linkage == "single":
        merges = single_linkage(points)
    else:
        space = (
            Pairs(distances.square(points, in_place=points is not rows), linkage)
            if needs_pairs[linkage]
            else Means(points, linkage)
        )
        with_chains = needs_pairs[linkage] or count > _CHAINED_ROWS
        merges = (
            merge_stepwise(space) if linkage == "midpoint" else merge_in_rounds(space, with_chains)
        )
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
