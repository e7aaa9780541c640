"""The public clustering function and its result. docs/python.md is their manual."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline._util.table import Table
from pipeline._util.text import counted
from pipeline.cluster import methods
from pipeline.cluster.linkage import linkage_matrix
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import Merge, Tree, UsedMethod, as_merges
from pipeline.tables.inputs import as_table

if TYPE_CHECKING:
    from pipeline.groups.features import Rows

_FORMATS = {".png": "png", ".svg": "svg", ".jpg": "jpeg", ".jpeg": "jpeg"}


def hcluster(
    rows: Any,
    metric: str = "pearson",
    linkage: str = "average",
    weighting: str = "none",
    *,
    labels: Iterable[Hashable] | None = None,
) -> Clustering:
    """Cluster rows of numbers, a DataFrame or a sparse matrix.

    Metrics: pearson (1 − r), cosine, euclidean, sqeuclidean, cityblock, jaccard, precomputed.
    Linkages: average, single, complete, ward, midpoint. Weightings, for counts: none, tfidf,
    meaning. Raises ValueError for input that has no tree.
    """
    methods.check_method(metric, linkage, weighting)
    asked = Method(metric, linkage, weighting)
    table, names, applied = as_table(rows, labels, asked)
    return Clustering(table, names, replace(asked, metric=applied), metric)


class Clustering:
    merges: Floats
    """A SciPy linkage matrix: a row of [a, b, height, size] for each merge, in order."""
    labels: list[Hashable]

    def __init__(self, table: Table, labels: list[Hashable], method: Method, metric: str) -> None:
        self._table, self._method, self.labels = table, method, labels
        self._used = UsedMethod(metric, method.linkage, method.weighting or "none")
        points = (
            np.asarray(table.values, float) if method.weighting == "none" else self._rows.points
        )
        self.merges = linkage_matrix(points, method.metric, method.linkage)

    @cached_property
    def order(self) -> list[int]:
        """The rows from the top of the picture to its bottom."""
        from pipeline.cluster.ordering import leaf_order

        return leaf_order(self._merges, self._rows.points, self._method.metric)

    def cut(self, k: int | None = None, height: float | None = None) -> Ints:
        """Each row's group, from 1 at the top. With neither argument, the groups are chosen."""
        from pipeline.groups.stability import group_numbers

        groups = group_numbers(self._merges, self._branches(k, height))
        _, firsts, ranks = np.unique(groups[self.order], return_index=True, return_inverse=True)
        groups[self.order] = firsts.argsort().argsort()[ranks] + 1
        return groups

    def newick(self) -> str:
        from pipeline.render.sheets import newick

        return newick(self._merges, [str(label) for label in self.labels], self.order)

    def save(
        self,
        path: str | os.PathLike[str],
        k: int | None = None,
        height: float | None = None,
        heatmap: bool = False,
    ) -> None:
        """Write the tree, or the heat map with both trees, as .png, .svg or .jpg."""
        file = Path(path)
        if file.suffix.lower() not in _FORMATS:
            raise ValueError(f"cannot save {file}: end its name in {', '.join(_FORMATS)}")
        file.write_bytes(self._picture(_FORMATS[file.suffix.lower()], k, height, heatmap))

    def _repr_svg_(self) -> str:
        return self._picture("svg", None, None, heatmap=False).decode()

    def __repr__(self) -> str:
        used = self._used
        return f"<Clustering of {counted(len(self.labels), 'row')}: {used.metric}, {used.linkage}>"

    @cached_property
    def _merges(self) -> list[Merge]:
        return as_merges(self.merges.tolist())

    @cached_property
    def _rows(self) -> Rows:
        from pipeline.groups.trees import rows_of

        return rows_of(self._table, self._method)

    def _branches(self, k: int | None, height: float | None) -> list[int]:
        from pipeline.groups import trees

        if k is not None and height is not None:
            raise ValueError("k and height each choose the groups; give one of them")
        if k is not None and not (isinstance(k, Integral) and 1 <= int(k) <= len(self.labels)):
            raise ValueError(f"k must be a whole number from 1 to {len(self.labels):,}")
        if height is not None and not height >= 0:
            raise ValueError("height must be a number from 0 up")
        method = replace(self._method, groups=k, height=height)
        are_counts = trees.is_describable(self._table, self._used.weighting, method.metric)
        return trees.branches_for(self._merges, self._rows, method, are_counts)

    def _picture(
        self, file_format: str, k: int | None, height: float | None, heatmap: bool
    ) -> bytes:
        from pipeline.groups import naming, trees, weighting
        from pipeline.render.pictures import draw_picture
        from pipeline.tables.heatmap import cell_map

        table, method, merges = self._table, self._method, self._merges
        words: list[list[str]] = []
        has_headings = not table.columns[0].isdecimal()
        if has_headings and trees.is_describable(table, self._used.weighting, method.metric):
            words = naming.distinctive_words(
                merges, weighting.tfidf(table.values), table.columns, 1
            )
        branches = self._branches(k, height)
        tree: Tree = trees.named_tree(table.labels, merges, self.order, branches, words, self._used)
        if heatmap:
            tree = replace(tree, cells=cell_map(tree, table, method))
        return draw_picture(tree, file_format, heatmap)
