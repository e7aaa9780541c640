"""Rows, a DataFrame or a sparse matrix as a table. pandas is recognised, never imported."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from pipeline._util.arrays import Floats
from pipeline._util.table import Table
from pipeline._util.text import one_line
from pipeline.cluster import distances, methods
from pipeline.cluster.methods import Method


def as_table(
    rows: Any, labels: Iterable[Hashable] | None, method: Method
) -> tuple[Table, list[Hashable], str]:
    """A copy, with its labels as they were given, and the metric that now applies to it."""
    is_frame, metric = hasattr(rows, "columns"), method.metric
    headings = list(rows.columns) if is_frame else []
    if labels is None and is_frame:
        labels = getattr(rows, "index", None)
    if hasattr(rows, "toarray") and len(shape := rows.shape) == 2:
        if shape[0] * shape[1] > methods.MAX_CELLS and _goes_by_products(method):
            methods.check_size(shape[0], shape[0], "precomputed", method.linkage)
            rows, metric = _from_products(rows.tocsr().astype(np.float64), metric), "precomputed"
        else:
            methods.check_size(shape[0], shape[1], metric, method.linkage)
            rows = rows.toarray()
    values = _as_numbers(rows, headings, metric, method.linkage)
    names = list(range(len(values)) if labels is None else labels)
    if len(names) != len(values):
        raise ValueError(f"there are {len(names):,} labels for {len(values):,} rows")
    if metric == "precomputed" and headings != names and set(headings) == set(names):
        values = values[:, [headings.index(name) for name in names]]
    lowest, highest = values.min(axis=1), values.max(axis=1)
    faults = {
        "holds NaN, infinity or a number beyond 1e100": ~(
            np.maximum(highest, -lowest) <= methods.LARGEST_VALUE
        ),
        "is constant, so it has no Pearson correlation": (metric == "pearson")
        & (lowest == highest),
        "is all zeros, so it has no cosine": (metric == "cosine") & (lowest == 0) & (highest == 0),
    }
    for fault, flags in faults.items():
        if flags.any():
            raise ValueError(f"row {names[flags.argmax()]} {fault}")
    texts = list(map(str, names) if labels is None else map(one_line, map(str, names)))
    columns = [one_line(str(heading)) for heading in headings or range(values.shape[1])]
    table = Table(texts, texts if metric == "precomputed" else columns, values)
    if metric == "precomputed" and (why := distances.why_not_distances(table)):
        raise ValueError(why)
    return table, names, metric


def _as_numbers(rows: Any, headings: list[Hashable], metric: str, linkage: str) -> Floats:
    given = np.asarray(rows)
    if given.ndim == 1 and metric == "precomputed":
        from scipy.spatial.distance import squareform

        given = squareform(given)
    if given.ndim != 2 or len(given) < 2 or not given.size:
        raise ValueError("clustering needs at least two rows of numbers, all of one length")
    methods.check_size(len(given), given.shape[1], metric, linkage)
    try:
        return np.array(given, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        for heading, column in zip(headings, given.T, strict=False):
            try:
                column.astype(np.float64)
            except (TypeError, ValueError):
                raise ValueError(
                    f"column {heading} holds something that is not a number; "
                    "fill its gaps, drop it, or make it the index"
                ) from error
        raise ValueError(f"the rows must hold numbers: {error}") from error


def _goes_by_products(method: Method) -> bool:
    is_plain = method.weighting == "none" and method.linkage != "midpoint"
    return is_plain and method.metric in (*methods.ANGULAR, "jaccard")


def _from_products(rows: Any, metric: str) -> Floats:
    """The distances of sparse rows that are too wide to spell out."""
    rows = (rows != 0).astype(np.float64) if metric == "jaccard" else rows
    products: Floats = (rows @ rows.T).toarray()
    sums = np.asarray(rows.sum(axis=1)).ravel()
    if metric == "jaccard":
        return distances.jaccard(products, sums, sums)
    if metric == "pearson":
        products -= np.outer(sums, sums / rows.shape[1])
    if (flat := ~(products.diagonal() > 0)).any():
        raise ValueError(
            f"row {flat.argmax()} is constant or holds NaN, so it has no {metric} distance"
        )
    lengths = np.sqrt(products.diagonal())
    products /= np.outer(lengths, lengths)
    np.fill_diagonal(products, 1)
    return np.maximum(np.subtract(1, products, out=products), 0, out=products)
