"""From a table to a finished tree of its rows or of its columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pipeline.clustering.distances import constant_rows
from pipeline.clustering.hierarchy import hcluster
from pipeline.groups import cutting, naming, ordering, weighting
from pipeline.model.tree import Group, Kind, LeftOut, Merge, Tree, UsedMethod, cut, leaves_under
from pipeline.text import counted, distinct

if TYPE_CHECKING:
    from pipeline.model.table import Floats, Ints, Method, Numbers, Table

WORDS_IN_A_NAME = 3
WORDS_FOR_A_BRANCH = 5
MIN_COLUMNS_FOR_NAMES = 5


@dataclass(frozen=True)
class RowTree:
    tree: Tree
    placed: Ints  # The table's row for each leaf.
    weights: Floats | None  # For each leaf, if the columns can describe it.


def choose_weighting(table: Table, method: Method) -> str:
    if method.weighting == "tfidf" and not weighting.are_counts(table.values):
        raise ValueError("--weighting tfidf needs counts: whole numbers, none of them negative")
    automatic = method.metric == "pearson" and weighting.looks_like_word_counts(table.values)
    return method.weighting or ("tfidf" if automatic else "none")


def cluster_rows(table: Table, method: Method, kind: Kind) -> RowTree:
    """Raises ValueError, with the reason, where there is no tree."""
    scheme = choose_weighting(table, method)
    placed, left_out = _placeable(table.values, table.labels, method, kind)
    values = table.values[placed] if left_out else table.values
    describable = (
        scheme == "tfidf"
        or kind == "blog"
        or (
            len(table.columns) >= MIN_COLUMNS_FOR_NAMES and weighting.looks_like_word_counts(values)
        )
    )
    rows, unblended = weighting.weighted(values, scheme, method.metric)
    weights = weighting.tfidf(values) if describable else None
    merges = merges_of(rows, method)
    words = [] if weights is None else naming.distinctive_words(merges, weights, table.columns)
    branches = _branches(merges, rows, method, describable, unblended)
    labels = [table.labels[row] for row in placed]
    tree = _tree(labels, merges, rows, branches, words, left_out, kind, _used(method, scheme))
    return RowTree(tree, placed, weights)


def cluster_columns(table: Table, method: Method, kind: Kind, limit: int | None) -> Tree:
    scheme = choose_weighting(table, method)
    chosen, weight = heaviest_columns(table, limit)
    values = table.values
    if scheme == "tfidf":
        values = weighting.tfidf(values[values.any(axis=1)])
    rows = np.ascontiguousarray(values[:, chosen].T, dtype=np.float64)
    labels = [table.columns[column] for column in chosen]
    return cluster_words(rows, labels, weight, method, scheme, kind)


def cluster_words(
    rows: Floats, labels: list[str], weight: Floats, method: Method, scheme: str, kind: Kind
) -> Tree:
    placed, left_out = _placeable(rows, labels, method, kind)
    rows, labels = rows[placed], [labels[row] for row in placed]
    merges = merges_of(rows, method)
    words = naming.heaviest_leaves(merges, weight[placed], labels)
    are_counts = kind == "word" or weighting.looks_like_word_counts(rows) or scheme == "tfidf"
    branches = _branches(merges, rows, method, are_counts)
    return _tree(labels, merges, rows, branches, words, left_out, kind, _used(method, scheme))


def heaviest_columns(table: Table, limit: int | None) -> tuple[Ints, Floats]:
    """The columns in the table's order, with the total weight of each."""
    if weighting.are_counts(table.values):
        # Squared, so that subjects outweigh filler; less the heaviest use, so no one blog decides.
        squares = np.square(weighting.tfidf(table.values))
        weight = (squares.sum(axis=0) - squares.max(axis=0)).round(12)
    else:
        weight = np.abs(table.values).sum(axis=0, dtype=np.float64)
    shared = np.count_nonzero(table.values, axis=0) > 1
    chosen = np.sort(np.lexsort((-weight, ~shared))[:limit])
    return chosen, weight[chosen]


def merges_of(rows: Floats, method: Method) -> list[Merge]:
    merges = hcluster(rows, method.metric, method.linkage).merges
    if method.metric == "pearson":  # The last digits vary with the number of threads.
        merges[:, 2] = merges[:, 2].round(10)
    return [(int(a), int(b), height, int(size)) for a, b, height, size in merges.tolist()]


def _placeable(
    values: Numbers, labels: Sequence[str], method: Method, kind: Kind
) -> tuple[Ints, list[LeftOut]]:
    flat = np.zeros(len(values), dtype=bool)
    if method.metric == "pearson":
        flat = constant_rows(values) if values.size else ~flat
    empty = "it has no words to compare" if kind == "blog" else "it holds only zeros"
    constant = "its values are all the same, so it has no Pearson correlation"
    left_out = [
        LeftOut(label=labels[row], reason=constant if values[row].any() else empty)
        for row in np.flatnonzero(flat).tolist()
    ]
    placed = np.flatnonzero(~flat)
    if len(placed) < 2 or not values.size:
        usable = "only 1" if len(placed) and values.size else "no"
        why = f" ({left_out[0].label} is left out: {left_out[0].reason})" if left_out else ""
        raise ValueError(f"there is {usable} usable {kind}{why}, and a tree needs at least two")
    if method.groups and method.groups > len(placed):
        raise ValueError(
            f"{counted(len(placed), kind)} cannot make {method.groups:,} groups (--groups)"
        )
    return placed, left_out


def _used(method: Method, scheme: str) -> UsedMethod:
    return UsedMethod(method.metric, method.linkage, scheme)


def _branches(
    merges: list[Merge],
    rows: Floats,
    method: Method,
    are_counts: bool,
    unblended: Floats | None = None,
) -> list[int]:
    if method.groups:
        return cut(merges, method.groups)
    return cutting.choose_branches(merges, rows, method.metric, are_counts, unblended)


def _tree(
    labels: list[str],
    merges: list[Merge],
    rows: Floats,
    branches: list[int],
    words: list[list[str]],
    left_out: list[LeftOut],
    kind: Kind,
    method: UsedMethod,
) -> Tree:
    order = ordering.leaf_order(merges, rows, method.metric)
    position = {leaf: place for place, leaf in enumerate(order)}
    members = {node: tuple(sorted(leaves_under(merges, node))) for node in branches}
    branches = sorted(branches, key=lambda node: position[members[node][0]])
    own_words = [tuple(words[node]) if words else () for node in branches]
    names = distinct(
        ", ".join(own[:WORDS_IN_A_NAME]) or f"group {n}" for n, own in enumerate(own_words, 1)
    )
    groups = (
        Group(place + 1, names[place], own_words[place], members[node])
        for place, node in enumerate(branches)
    )
    return Tree(
        tuple(labels),
        tuple(merges),
        tuple(groups),
        tuple(left_out),
        kind,
        method,
        order=tuple(order),
        branch_words=tuple(tuple(own[:WORDS_FOR_A_BRANCH]) for own in words),
    )
