"""The tree of a table's columns: which words it holds, and what they are compared by."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from pipeline._util.arrays import Floats, Ints, Vectors
from pipeline._util.table import Table
from pipeline._util.text import folded
from pipeline.cluster.distances import between, constant_rows, standardised, undefined_rows
from pipeline.cluster.methods import Method
from pipeline.cluster.smoothing import smoothed
from pipeline.cluster.tree import Kind, Merge, Tree, UsedMethod
from pipeline.groups import keywords, naming, trees, weighting
from pipeline.groups.features import Rows
from pipeline.groups.recipe import USUAL
from pipeline.text import plurals

if TYPE_CHECKING:
    from pipeline.text.meaning import Embeddings

WORDS_AROUND = 40
VECTOR_SHARE = 0.5
LARGEST_BRANCH = 14  # Words that can still be read as one subject.


def cluster_columns(
    table: Table,
    method: Method,
    kind: Kind,
    limit: int | None,
    around: str | None = None,
    embeddings: Embeddings | None = None,
    groups: Sequence[Ints] = (),
    by_post: Callable[[list[str], bool], Floats] | None = None,
) -> Tree:
    """`groups` are the rows of each group of blogs. Raises ValueError where there is no tree."""
    scheme = "meaning" if embeddings else trees.choose_weighting(table, method)
    used = table.values.any(axis=1)
    weights = (
        None
        if scheme == "none"
        else weighting.tfidf(table.values if used.all() else table.values[used])
    )
    values = table.values if weights is None else weights
    if scheme == "meaning":
        from pipeline.text.meaning import embeddings_of_table

        assert weights is not None
        kept = np.flatnonzero(used)
        embeddings = embeddings.of_rows(kept) if embeddings else embeddings_of_table(table, weights)
        weight = keywords.subject_weights(weights, embeddings)
    else:
        weight = _weights(table)

    def rows_of(columns: Ints, usage: Floats) -> Floats:
        return _with_vectors(usage, embeddings.columns[columns]) if embeddings else usage

    centre = None if around is None else column_named(table, around)
    if centre is not None:
        everything = rows_of(np.arange(len(weight)), np.ascontiguousarray(values.T, np.float64))
        chosen = _nearest(everything, centre, limit or WORDS_AROUND, method)
    elif embeddings and limit and weights is not None:
        place = used.cumsum() - 1
        chosen = keywords.dealt_out(weights, weight, [place[rows] for rows in groups], limit)
    else:
        chosen = np.sort(np.lexsort((-weight, np.count_nonzero(table.values, axis=0) < 2))[:limit])
    labels = [table.columns[column] for column in chosen.tolist()]
    usage = by_post(labels, scheme != "none") if by_post else values[:, chosen].T
    usage = np.ascontiguousarray(usage, dtype=np.float64)
    placed, left_out = trees.placeable(usage, labels, method, kind)
    chosen, labels = chosen[placed], [labels[row] for row in placed.tolist()]
    rows = rows_of(chosen, usage[placed])
    if embeddings and method.metric == "pearson" and len(rows) > LARGEST_BRANCH:
        rows = smoothed(standardised(rows), USUAL.pilot_neighbours, USUAL.rounds)
    merges = trees.merges_of(rows, method)
    words = naming.heaviest_leaves(merges, weight[chosen], labels)
    are_counts = kind == "word" or scheme != "none" or weighting.looks_like_word_counts(rows)
    branches = trees.branches_for(merges, Rows(rows), method, are_counts)
    if embeddings and not method.groups and method.height is None:
        branches = _no_larger_than(merges, branches, max(LARGEST_BRANCH, len(labels) // 15))
    tree = trees.finished_tree(labels, merges, rows, branches, words, method, scheme)
    used_method = UsedMethod(
        method.metric,
        method.linkage,
        scheme,
        around=None if centre is None else table.columns[centre],
    )
    return replace(tree, left_out=tuple(left_out), kind=kind, method=used_method)


def column_named(table: Table, word: str) -> int:
    """Blind to case, accents and plurals."""
    if word in table.columns:
        return table.columns.index(word)
    columns = {folded(name): column for column, name in reversed(list(enumerate(table.columns)))}
    typed = folded(word.strip())
    for form in plurals.forms_of(typed):
        if form in columns:
            return columns[form]
    nearest = ", ".join(
        table.columns[columns[name]] for name in difflib.get_close_matches(typed, columns, 5, 0)
    )
    raise ValueError(
        f"'{word}' is not among the counted words; the nearest spellings are {nearest}"
    )


def _weights(table: Table) -> Floats:
    if not weighting.are_counts(table.values):
        total: Floats = np.abs(table.values).sum(axis=0, dtype=np.float64)
        return total
    # Squared, so that subjects outweigh filler; less the heaviest use, so no one blog decides.
    squares = np.square(weighting.tfidf(table.values))
    weight: Floats = (squares.sum(axis=0) - squares.max(axis=0)).round(12)
    return weight


def _with_vectors(usage: Floats, vectors: Vectors) -> Floats:
    rows = np.zeros((len(usage), usage.shape[1] + vectors.shape[1]))
    varies, known = ~constant_rows(usage), vectors.any(axis=1)
    rows[varies, : usage.shape[1]] = standardised(usage[varies]) * np.sqrt(1 - VECTOR_SHARE)
    rows[known, usage.shape[1] :] = standardised(vectors[known].astype(np.float64)) * np.sqrt(
        VECTOR_SHARE
    )
    return rows


def _nearest(rows: Floats, column: int, count: int, method: Method) -> Ints:
    usable = np.flatnonzero(~undefined_rows(rows, method.metric))
    if column not in usable:
        raise ValueError("every row uses that word alike, so no word is nearer to it than another")
    distances = between(rows[[column]], rows[usable], method.metric)[0].round(12)
    distances[usable == column] = -1
    return np.sort(usable[np.argsort(distances, kind="stable")[:count]])


def _no_larger_than(merges: Sequence[Merge], branches: list[int], most: int) -> list[int]:
    leaves, chosen = len(merges) + 1, []
    while branches:
        node = branches.pop()
        if node >= leaves and merges[node - leaves][3] > most:
            branches += merges[node - leaves][:2]
        else:
            chosen.append(node)
    return chosen
