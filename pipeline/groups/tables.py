"""The tree of a table of the user's own."""

from dataclasses import replace

from pipeline.clustering import methods
from pipeline.groups import columns as column_trees
from pipeline.groups import trees
from pipeline.model.table import Method, Table
from pipeline.model.tree import Scatter, Tree
from pipeline.text import counted


def table_tree(
    table: Table, method: Method, rotate: bool, words: int | None, around: str | None = None
) -> Tree:
    """Raises ValueError, with the reason, where there is no tree."""
    rows, columns = table.values.shape
    compared, across = (rows, "row") if rotate else (columns, "column")
    if method.metric == "pearson" and compared <= 2:
        raise ValueError(
            f"Pearson's r over {counted(compared, across)} says nothing, since any two values "
            "lie on a line; use --metric euclidean"
        )
    if rotate:
        methods.check_size(
            min(columns, words or (column_trees.WORDS_AROUND if around else columns)),
            rows,
            method.metric,
            method.linkage,
        )
        return column_trees.cluster_columns(table, method, "column", words, around)
    tree = trees.cluster_rows(table, method, "row").tree
    if columns != 2:
        return tree
    points = tuple((x, y) for x, y in table.values.tolist())
    return replace(tree, scatter=Scatter((table.columns[0], table.columns[1]), points))
