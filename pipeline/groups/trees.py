"""From a table to a finished tree of its rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from pipeline._util.arrays import Flags, Floats, Ints, Numbers
from pipeline._util.table import Table
from pipeline._util.text import counted, distinct
from pipeline.cluster import ordering
from pipeline.cluster.cut import choose_cut
from pipeline.cluster.distances import undefined_rows
from pipeline.cluster.linkage import linkage_matrix
from pipeline.cluster.methods import ANGULAR, Method
from pipeline.cluster.tree import (
    Group,
    Kind,
    LeftOut,
    Merge,
    Tree,
    UsedMethod,
    as_merges,
    cut,
    cut_at,
    leaves_under,
)
from pipeline.groups import naming, stability, weighting
from pipeline.groups.features import Rows, weighted_rows

if TYPE_CHECKING:
    from pipeline.text.meaning import Embeddings

WORDS_IN_A_NAME = 3
WORDS_FOR_A_BRANCH = 5
MIN_COLUMNS_FOR_NAMES = 5
MOST_ROWS_SCALED = 10_000
# The shares that the groups' columns may carry, so that each group is a branch of the tree.
_GROUP_SHARES = (0.03, 0.08, 0.16, 0.3, 0.5, 0.7)


class TooFewRowsError(ValueError):
    """A tree needs two."""


@dataclass(frozen=True)
class Partition:
    placed: Ints  # The table's row for each leaf.
    left_out: list[LeftOut]
    scheme: str
    is_describable: bool
    embeddings: Embeddings | None  # This and what follows is by leaf.
    rows: Rows
    merges: list[Merge]
    branches: list[int]
    doubted: Flags  # It stays in its group against today's evidence.


def choose_weighting(table: Table, method: Method) -> str:
    if method.weighting in ("tfidf", "meaning") and not weighting.are_counts(table.values):
        raise ValueError(
            f"the weighting {method.weighting} needs counts: whole numbers, none of them negative"
        )
    is_automatic = not method.weighting and method.metric == "pearson"
    return method.weighting or (
        "tfidf" if is_automatic and weighting.looks_like_word_counts(table.values) else "none"
    )


def is_describable(table: Table, scheme: str, metric: str) -> bool:
    """Whether the columns are words that can name a group."""
    is_wide = len(table.columns) >= MIN_COLUMNS_FOR_NAMES and metric != "precomputed"
    return scheme != "none" or (is_wide and weighting.looks_like_word_counts(table.values))


def rows_of(table: Table, method: Method) -> Rows:
    scheme = choose_weighting(table, method)
    return weighted_rows(table.values, scheme, method.metric, _own_embeddings(table, scheme))


def _own_embeddings(table: Table, scheme: str) -> Embeddings | None:
    if scheme != "meaning":
        return None
    from pipeline.text.meaning import embeddings_of_table

    return embeddings_of_table(table, weighting.tfidf(table.values))


def partition(
    table: Table,
    method: Method,
    kind: Kind,
    embeddings: Embeddings | None = None,
    constraints: stability.Constraints | None = None,
) -> Partition:
    """Raises ValueError, with the reason, where there is no tree."""
    scheme = "meaning" if embeddings else choose_weighting(table, method)
    placed, left_out = placeable(table.values, table.labels, method, kind)
    usable = replace(table, values=table.values[placed]) if left_out else table
    describable = kind == "blog" or is_describable(usable, scheme, method.metric)
    embeddings = embeddings.of_rows(placed) if embeddings else _own_embeddings(usable, scheme)
    rows = weighted_rows(usable.values, scheme, method.metric, embeddings)
    doubted = np.zeros(len(placed), dtype=bool)
    if constraints and rows.plain is not None:
        merges, branches, doubted = _held(rows, method, constraints.of_rows(placed))
    else:
        merges = merges_of(rows.points, method)
        branches = branches_for(merges, rows, method, describable)
    return Partition(
        placed, left_out, scheme, describable, embeddings, rows, merges, branches, doubted
    )


def described(
    found: Partition, table: Table, method: Method, kind: Kind
) -> tuple[Tree, Floats | None]:
    """The tree in order and with words for its branches; and the leaves' weights, if any."""
    weights, words = None, []
    if found.is_describable:
        weights = weighting.tfidf(table.values[found.placed] if found.left_out else table.values)
        substance = found.embeddings.substance**naming.FILLER_POWER if found.embeddings else 1
        words = naming.distinctive_words(found.merges, weights, table.columns, substance)
    labels, points = [table.labels[row] for row in found.placed.tolist()], found.rows.points
    tree = finished_tree(labels, found.merges, points, found.branches, words, method, found.scheme)
    return replace(tree, left_out=tuple(found.left_out), kind=kind), weights


def cluster_rows(table: Table, method: Method, kind: Kind) -> Tree:
    return described(partition(table, method, kind), table, method, kind)[0]


def _held(
    rows: Rows, method: Method, constraints: stability.Constraints
) -> tuple[list[Merge], list[int], Flags]:
    """The groups are settled first. The tree then leans on them just enough to agree with them."""
    has_past = bool((constraints.earlier != stability.FREE).any())
    if has_past:
        leaning = stability.with_group_columns(
            rows.points, constraints.earlier, rows.recipe.history_weight
        )
    merges = merges_of(leaning if has_past else rows.points, method)
    proposed = stability.group_numbers(merges, rows.branches(merges, constraints.earlier))
    groups, doubted = stability.settled(proposed, constraints)
    merges = merges_of(rows.points, method) if has_past else merges
    for share in _GROUP_SHARES:
        if (branches := stability.branches_of(merges, groups)) is not None:
            return merges, branches, doubted
        merges = merges_of(stability.with_group_columns(rows.points, groups, share), method)
    branches = stability.branches_of(merges, groups)
    assert branches is not None  # Above two thirds, no row is nearer to another group than its own.
    return merges, branches, doubted


def merges_of(rows: Floats, method: Method) -> list[Merge]:
    merges = linkage_matrix(rows, method.metric, method.linkage)
    if method.metric in ANGULAR:  # The last digits vary with the number of threads.
        merges[:, 2] = merges[:, 2].round(10)
    return as_merges(merges.tolist())


def placeable(
    values: Numbers, labels: Sequence[str], method: Method, kind: Kind
) -> tuple[Ints, list[LeftOut]]:
    flat = undefined_rows(values, method.metric)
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
        raise TooFewRowsError(
            f"there is {usable} usable {kind}{why}, and a tree needs at least two"
        )
    if method.groups and method.groups > len(placed):
        raise ValueError(
            f"{counted(len(placed), kind)} cannot make {method.groups:,} groups (--groups)"
        )
    return placed, left_out


def branches_for(merges: list[Merge], rows: Rows, method: Method, are_counts: bool) -> list[int]:
    if method.groups:
        return cut(merges, method.groups)
    if method.height is not None:
        return cut_at(merges, method.height)
    if rows.plain is not None and len(rows.plain) <= MOST_ROWS_SCALED:
        return rows.branches(merges)
    return choose_cut(merges, rows.points, method.metric, are_counts)


def finished_tree(
    labels: list[str],
    merges: list[Merge],
    points: Floats,
    branches: list[int],
    words: list[list[str]],
    method: Method,
    scheme: str,
) -> Tree:
    order = ordering.leaf_order(merges, points, method.metric)
    used = UsedMethod(method.metric, method.linkage, scheme)
    return named_tree(labels, merges, order, branches, words, used)


def named_tree(
    labels: list[str],
    merges: list[Merge],
    order: list[int],
    branches: list[int],
    words: list[list[str]],
    method: UsedMethod,
) -> Tree:
    """`words` describe each node, if anything does."""
    position = {leaf: place for place, leaf in enumerate(order)}
    members = {node: tuple(sorted(leaves_under(merges, node))) for node in branches}
    branches = sorted(branches, key=lambda node: position[members[node][0]])
    own_words = [tuple(words[node]) if words else () for node in branches]
    names = distinct(
        ", ".join(own[:WORDS_IN_A_NAME]) or f"group {n}" for n, own in enumerate(own_words, 1)
    )
    groups = (
        Group(n + 1, names[n], own_words[n], members[node]) for n, node in enumerate(branches)
    )
    return Tree(
        tuple(labels),
        tuple(merges),
        tuple(groups),
        method=method,
        order=tuple(order),
        branch_words=tuple(tuple(own[:WORDS_FOR_A_BRANCH]) for own in words),
    )
