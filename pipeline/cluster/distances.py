"""Distances between rows, as matrix products wherever those are accurate."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Flags, Floats, Numbers
from pipeline._util.table import Table
from pipeline.cluster.methods import ANGULAR, GEOMETRIC

AnyFloats = TypeVar("AnyFloats", bound=NDArray[np.floating])

BLOCK_CELLS = 2_000_000  # How many distances are held at a time.
NARROW = 8  # With so few columns, differences are as quick as a product.
# |a|² + |b|² − 2a·b loses its digits when it is this small beside |a|² + |b|².
CANCELLATION = 1e-6
CACHED_CELLS = 100_000
_WIDE = 100  # Columns.
_SMALL = 200_000_000  # Multiplications.
_PRODUCT_FROM = 30_000  # Cells. Below, the calls for each row cost more than a product saves.
_WORTH_A_THREAD = 400_000  # Cells.


def constant_rows(rows: Numbers) -> Flags:
    constant: Flags = rows.max(axis=1) == rows.min(axis=1)
    return constant


def squared_norms(rows: AnyFloats) -> AnyFloats:
    norms: AnyFloats = np.einsum("ij,ij->i", rows, rows)
    return norms


def to_unit_length(rows: AnyFloats) -> AnyFloats:
    """In place. An empty row stays empty."""
    lengths = np.sqrt(squared_norms(rows))
    np.divide(rows, np.maximum(lengths, np.finfo(rows.dtype).tiny)[:, None], out=rows)
    return rows


def undefined_rows(rows: Numbers, metric: str) -> Flags:
    """Those that have no distance from any other."""
    if metric not in ANGULAR or not rows.size:
        return np.full(len(rows), metric in ANGULAR)
    return constant_rows(rows) if metric == "pearson" else np.count_nonzero(rows, axis=1) == 0


def why_not_distances(table: Table) -> str:
    """Empty if the table is square and symmetric, with a zero diagonal and nothing negative."""
    values, names = table.values, table.labels
    if len(values) != values.shape[1]:
        return f"distances need a square table, not one of {len(values):,} × {values.shape[1]:,}"
    slack = 1e-9 * float(np.abs(values).max())  # A program's rounding.
    if (odd := np.abs(values.diagonal()) > slack).any():
        return f"the distance from {names[odd.argmax()]} to itself is not 0"
    for start in range(0, len(values), 256):
        block = values[start : start + 256]
        mirrored = values[:, start : start + 256].T
        faults = {
            "is negative": block < -slack,
            "differs from the way back": abs(block - mirrored) > slack,
        }
        for fault, cells in faults.items():
            if cells.any():
                row, column = divmod(int(cells.argmax()), len(values))
                return f"the distance from {names[start + row]} to {names[column]} {fault}"
    return ""


def standardised(rows: Floats, in_place: bool = False) -> Floats:
    """Centred rows of unit length, whose dot products are Pearson's r."""
    unit = rows if in_place else np.empty(rows.shape)
    step = max(CACHED_CELLS // rows.shape[1], 1)
    for start in range(0, len(rows), step):
        own, block = rows[start : start + step], unit[start : start + step]
        np.subtract(own, own.mean(axis=1, keepdims=True), out=block)
        # Scaled first, so that squaring neither overflows nor underflows.
        block /= np.maximum(block.max(axis=1), -block.min(axis=1))[:, None]
        block /= np.sqrt(squared_norms(block))[:, None]
    return unit


def as_points(rows: Floats, metric: str) -> Floats:
    """Points whose squared distances give a geometric metric, through `from_squared`."""
    if metric == "cosine":  # Scaled first, so that squaring neither overflows nor underflows.
        scaled: Floats = rows / np.maximum(rows.max(axis=1), -rows.min(axis=1))[:, None]
        return to_unit_length(scaled)
    return standardised(rows) if metric == "pearson" else rows


def from_squared(squared: Floats, metric: str) -> Floats:
    """In place."""
    if metric == "euclidean":
        return np.sqrt(squared, out=squared)
    return np.divide(squared, 2 if metric in ANGULAR else 1, out=squared)


def between(rows: Floats, others: Floats, metric: str) -> Floats:
    if metric in ANGULAR:
        points = as_points(rows, metric)
        products: Floats = points @ (points if others is rows else as_points(others, metric)).T
        return np.maximum(np.subtract(1, products, out=products), 0, out=products)
    if metric == "jaccard":
        ours, theirs = ((part != 0).astype(np.float32) for part in (rows, others))
        return jaccard((ours @ theirs.T).astype(np.float64), ours.sum(axis=1), theirs.sum(axis=1))
    from scipy.spatial.distance import cdist

    name: Any = metric
    distances: Floats = cdist(rows, others, name)
    return distances


def jaccard(shared: Floats, ours: Floats, theirs: Floats) -> Floats:
    either = ours[:, None] - shared + theirs
    distances: Floats = (either - shared) / np.maximum(either, 1)
    return distances


def in_halves(work: Callable[[range], None], count: int, cells_each: int) -> None:
    """On two threads if that is worth starting one, since numpy lets go of the lock."""
    if count * cells_each < _WORTH_A_THREAD:
        return work(range(count))
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(work, range(count // 2))
        work(range(count // 2, count))
        return other.result()


def product(rows: AnyFloats, columns: AnyFloats) -> AnyFloats:
    """`rows @ columns`, on two cores if it is large, though BLAS be held to one."""
    result: Any = np.empty((len(rows), columns.shape[1]), rows.dtype)

    def multiply(part: range) -> None:
        np.matmul(rows[part.start : part.stop], columns, out=result[part.start : part.stop])

    in_halves(multiply, len(rows), columns.size // 1000)
    return cast("AnyFloats", result)


def square(points: Floats, root: bool = False, in_place: bool = False) -> Floats:
    """The squared distance of every pair, or the distance itself. `in_place` moves the points."""
    count, columns = points.shape
    middle = np.median(points[:: max(count // 100, 1)], axis=0)
    centred = np.subtract(points, middle, out=points if in_place else None)
    norms, ones = squared_norms(centred), np.ones(count)
    is_wide = columns > _WIDE
    if is_wide:  # BLAS then works out only one half.
        distances = centred @ centred.T
    else:
        left, right = [-2 * centred, norms, ones], [centred, ones, norms]
        distances = np.column_stack(left) @ np.column_stack(right).T

    def finish(places: range) -> None:
        step = max(CACHED_CELLS // count, 1)
        for start in places[::step]:
            block = distances[start : min(start + step, places.stop)]
            own = norms[start : start + len(block), None]
            if is_wide:
                block *= -2
                block += own + norms
            np.fill_diagonal(block[:, start:], np.inf)
            # A row that is so near to this one has about the same norm.
            for row in np.flatnonzero(block.min(axis=1) <= 2 * CANCELLATION * own[:, 0]).tolist():
                near = np.flatnonzero(block[row] <= 2 * CANCELLATION * own[row])
                block[row, near] = squared_norms(points[near] - points[start + row])
            np.fill_diagonal(block[:, start:], 0)
            if root:
                np.sqrt(block, out=block)

    in_halves(finish, count, count)
    return distances


def condensed(rows: Floats, metric: str) -> Floats:
    """The distance of every pair, in the order of SciPy's pdist."""
    from scipy.spatial.distance import cdist, pdist, squareform

    count, columns = rows.shape
    if metric == "precomputed":
        return np.maximum(squareform(rows, checks=False), 0)
    if metric == "cosine" and count * count * columns <= _SMALL:  # So that ties fall as in SciPy.
        exponents = np.frexp(np.abs(rows).max(axis=1, keepdims=True))[1]
        return np.maximum(pdist(np.ldexp(rows, -exponents), "cosine"), 0)
    if metric.endswith("euclidean") and (columns <= NARROW or count * columns <= _PRODUCT_FROM):
        return from_squared(pdist(rows, "sqeuclidean"), metric)
    if metric in ANGULAR and count * count <= BLOCK_CELLS:
        return squareform(between(rows, rows, metric), checks=False)
    points = as_points(rows, metric)
    points = points - points.mean(axis=0) if metric.endswith("euclidean") else points
    norms = squared_norms(points)
    distances = np.empty(count * (count - 1) // 2)
    step = max(BLOCK_CELLS // count, 1)

    def fill(start: int) -> None:
        ours, theirs = points[start : start + step], points[start:]
        block = ours @ theirs.T if metric in GEOMETRIC else between(ours, theirs, metric)
        for row, values in enumerate(block, start):
            values, filled = values[row - start + 1 :], row * (2 * count - row - 1) // 2
            target = distances[filled : filled + len(values)]
            if metric in ANGULAR:
                np.subtract(1, values, out=target)
            elif metric in GEOMETRIC:
                scale = norms[row] + norms[row + 1 :]
                np.subtract(scale, 2 * values, out=target)
                if len(doubtful := np.flatnonzero(target < CANCELLATION * scale)):
                    others = rows[row + 1 + doubtful]
                    target[doubtful] = cdist(rows[row : row + 1], others, "sqeuclidean")[0]
            else:
                target[:] = values

    if metric == "cityblock":  # The others have their threads from BLAS.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(fill, range(0, count, step)))
    else:
        for start in range(0, count, step):
            fill(start)
    np.maximum(distances, 0, out=distances)
    return np.sqrt(distances, out=distances) if metric == "euclidean" else distances
