"""Distances between rows, as matrix products wherever those are accurate."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pipeline.model.table import Flags, Floats, Numbers

    AnyFloats = TypeVar("AnyFloats", bound=NDArray[np.floating])

BLOCK_CELLS = 2_000_000  # How many distances are held at a time.
NARROW = 8  # With so few columns, differences are as quick as a product.
# |a|² + |b|² − 2a·b loses its digits when it is this small beside |a|² + |b|².
CANCELLATION = 1e-6


def constant_rows(rows: Numbers) -> Flags:
    constant: Flags = rows.max(axis=1) == rows.min(axis=1)
    return constant


def squared_norms(rows: Floats) -> Floats:
    norms: Floats = np.einsum("ij,ij->i", rows, rows)
    return norms


def to_unit_length(rows: AnyFloats) -> AnyFloats:
    """In place. An empty row stays empty."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    np.divide(rows, np.maximum(lengths, np.finfo(rows.dtype).tiny)[:, None], out=rows)
    return rows


def undefined_rows(rows: Numbers, metric: str) -> Flags:
    """Those that have no distance from any other."""
    if metric not in ("pearson", "cosine") or not rows.size:
        return np.full(len(rows), metric in ("pearson", "cosine"))
    undefined: Flags = constant_rows(rows) if metric == "pearson" else ~rows.any(axis=1)
    return undefined


def standardised(rows: Floats, in_place: bool = False) -> Floats:
    """Centred rows of unit length, whose dot products are Pearson's r."""
    unit: Floats = np.subtract(
        rows, rows.mean(axis=1, keepdims=True), out=rows if in_place else None
    )
    # Scaled first, so that squaring neither overflows nor underflows.
    unit /= np.maximum(unit.max(axis=1), -unit.min(axis=1))[:, None]
    unit /= np.sqrt(squared_norms(unit))[:, None]
    return unit


def between(rows: Floats, others: Floats, metric: str) -> Floats:
    if metric == "pearson":
        return np.maximum(1 - standardised(rows) @ standardised(others).T, 0)
    from scipy.spatial.distance import cdist

    return cdist(rows, others, metric)


def condensed(rows: Floats, metric: str) -> Floats:
    """The distance of every pair, in the order of SciPy's pdist."""
    from scipy.spatial.distance import cdist, pdist

    if metric != "pearson" and rows.shape[1] <= NARROW:
        distances = pdist(rows, "sqeuclidean")
        return np.sqrt(distances, out=distances) if metric == "euclidean" else distances
    count = len(rows)
    points = standardised(rows) if metric == "pearson" else rows - rows.mean(axis=0)
    norms = squared_norms(points)
    distances = np.empty(count * (count - 1) // 2)
    filled = 0
    step = max(BLOCK_CELLS // count, 1)
    for start in range(0, count, step):
        block = points[start : start + step] @ points[start:].T
        for row, products in enumerate(block, start):
            products = products[row - start + 1 :]
            target = distances[filled : filled + len(products)]
            filled += len(products)
            if metric == "pearson":
                np.subtract(1, products, out=target)
                continue
            scale = norms[row] + norms[row + 1 :]
            np.subtract(scale, 2 * products, out=target)
            doubtful = np.flatnonzero(target < CANCELLATION * scale)
            if len(doubtful):
                others = rows[row + 1 + doubtful]
                target[doubtful] = cdist(rows[row : row + 1], others, "sqeuclidean")[0]
    np.maximum(distances, 0, out=distances)
    return np.sqrt(distances, out=distances) if metric == "euclidean" else distances
