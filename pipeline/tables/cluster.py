"""The tree of a table of the user's own."""

import re
from dataclasses import replace

import numpy as np

from pipeline._util.table import Table
from pipeline._util.text import counted
from pipeline.cluster import methods
from pipeline.cluster.distances import why_not_distances
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import Scatter, Tree
from pipeline.groups import trees
from pipeline.tables.heatmap import cell_map


def table_tree(
    table: Table, method: Method, rotate: bool, words: int | None, around: str | None = None
) -> Tree:
    """Raises ValueError, with the reason, where there is no tree."""
    rows, columns = table.values.shape
    compared, across = (rows, "row") if rotate else (columns, "column")
    if method.metric == "precomputed":
        table = _as_distances(table)
        if around or words:
            raise ValueError("--words and --around choose among counts, not among distances")
        rotate = False  # It is the same both ways.
    if method.metric == "pearson" and compared <= 2:
        raise ValueError(
            f"Pearson's r over {counted(compared, across)} says nothing, since any two values "
            "lie on a line; use --metric euclidean"
        )
    if rotate:
        from pipeline.groups import columns as column_trees  # It loads the stop words.

        most = words or (column_trees.WORDS_AROUND if around else columns)
        methods.check_size(min(columns, most), rows, method.metric, method.linkage)
        tree = column_trees.cluster_columns(table, method, "column", words, around)
        table = Table(table.columns, table.labels, table.values.T)
    else:
        tree = trees.cluster_rows(table, method, "row")
    row_of = {label: row for row, label in enumerate(table.labels)}
    if tree.labels != tuple(table.labels):
        table = replace(table, values=table.values[[row_of[label] for label in tree.labels]])
    tree = tree if around else replace(tree, cells=cell_map(tree, table, method))
    if rotate or columns != 2 or method.metric == "precomputed":
        return tree
    points = tuple((x, y) for x, y in table.values.tolist())
    return replace(tree, scatter=Scatter((table.columns[0], table.columns[1]), points))


def holds_distances(table: Table) -> bool:
    is_named_alike = sorted(map(_name_key, table.labels)) == sorted(map(_name_key, table.columns))
    return is_named_alike and not why_not_distances(_aligned(table))


def _name_key(name: str) -> str:
    """R and spreadsheets respell a header: "New York" may head its column as "New.York"."""
    return re.sub(r"[\W_]", "", name.casefold()) or name


def _aligned(table: Table) -> Table:
    """With the columns in the order of the rows, and with both halves if one is all zeros."""
    column_of = {_name_key(name): column for column, name in enumerate(table.columns)}
    order = [column_of.get(_name_key(label), -1) for label in table.labels]
    if sorted(order) == list(range(len(table.columns))) != order:
        table = Table(table.labels, table.labels, table.values[:, order])
    values = table.values
    is_half = len(values) == values.shape[1] and not (
        np.tril(values).any() and np.triu(values).any()
    )
    return replace(table, values=np.add(values, values.T, dtype=np.float64)) if is_half else table


def _as_distances(table: Table) -> Table:
    table = _aligned(table)
    if why := why_not_distances(table):
        raise ValueError(why)
    return replace(table, columns=table.labels)
