"""A table's values in the order of its two trees, small enough to save and to draw."""

from dataclasses import replace

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline._util.table import Table
from pipeline.cluster import ordering
from pipeline.cluster.distances import undefined_rows
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import CellMap, Merge, Tree
from pipeline.groups import trees

MOST_COLUMNS = 5000  # Of more, those that vary most are shown.
MOST_BANDS = 450  # Each way. Beyond that, neighbours share a band, which shows their mean.
MOST_PRODUCTS = 3e9  # Rows × columns². Beyond that, columns are compared by the bands of rows.
OUTLYING = 1  # Per cent at each end, which take the last colour.


def cell_map(tree: Tree, table: Table, method: Method) -> CellMap:
    """`table` has a row for each leaf."""
    values = np.asarray(table.values, dtype=np.float64)
    bands, shown = _banded(values, np.array(tree.order)), np.arange(values.shape[1])
    if method.metric == "precomputed":
        merges, order = list(tree.merges), list(tree.order)
    else:
        if len(shown) > MOST_COLUMNS:
            shown = np.sort(np.argsort(-values.var(axis=0), kind="stable")[:MOST_COLUMNS])
        compared = values if len(values) * len(shown) ** 2 <= MOST_PRODUCTS else bands
        merges, order = _column_tree(np.ascontiguousarray(compared.T[shown]), method)
    cells = _banded(bands.T, shown[order]).T
    low, high = _range(cells)
    shades = np.rint(255 * ((cells - low) / (high - low)).clip(0, 1)).astype(np.uint8)
    labels = tuple(table.columns[column] for column in shown.tolist())
    rows = tuple(row.tobytes().hex() for row in shades)
    return CellMap(labels, tuple(merges), tuple(order), len(table.columns), low, high, rows)


def _column_tree(columns: Floats, method: Method) -> tuple[list[Merge], list[int]]:
    if len(columns) < 2:
        return [], [0]
    if undefined_rows(columns, method.metric).any():
        method = replace(method, metric="euclidean")
    merges = trees.merges_of(columns, method)
    return merges, ordering.leaf_order(merges, columns, method.metric)


def _banded(rows: Floats, order: Ints) -> Floats:
    if len(order) <= MOST_BANDS:
        return rows[order]
    edges = np.arange(1, MOST_BANDS) * len(order) // MOST_BANDS
    return np.array([rows[band].mean(axis=0) for band in np.split(order, edges)])


def _range(cells: Floats) -> tuple[float, float]:
    """Even about zero if the values lie well to both sides of it."""
    low, high = np.percentile(cells, [OUTLYING, 100 - OUTLYING]).tolist()
    if low == high or cells.size < 400:
        low, high = float(cells.min()), float(cells.max())
    if min(-low, high) > 0.2 * max(-low, high):
        return -max(-low, high), max(-low, high)
    return low, high if high - low > 1e-12 * abs(low) else low + max(abs(low), 1)
