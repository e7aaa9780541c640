"""The tree of a table's columns: which words it holds, and what they are compared by."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import TYPE_CHECKING

import numpy as np

from pipeline.clustering.distances import (
    between,
    constant_rows,
    standardised,
    to_unit_length,
    undefined_rows,
)
from pipeline.groups import naming, trees, weighting
from pipeline.groups.blending import Likeness, blended
from pipeline.groups.rows import Rows
from pipeline.model.tree import Kind, Merge, Tree, UsedMethod
from pipeline.text import folded
from pipeline.words import stopwords

if TYPE_CHECKING:
    from pipeline.groups.meaning import Meanings
    from pipeline.model.table import Floats, Ints, Method, Table
    from pipeline.words.vectors import Vectors

WORDS_AROUND = 40
AGREEING_BLOGS = 3
VECTOR_SHARE = 0.5
GROUPS_SHARE = 0.6  # Of the words, those that are dealt out among the groups of blogs.
GOOD_FIT = 0.4  # The cosine of a word's vector with those of the blogs that use it.
LARGEST_BRANCH = 14  # Words that can still be read as one subject.


def cluster_columns(
    table: Table,
    method: Method,
    kind: Kind,
    limit: int | None,
    around: str | None = None,
    meanings: Meanings | None = None,
    groups: Sequence[Ints] = (),
    by_post: Callable[[list[str], bool], Floats] | None = None,
) -> Tree:
    """`groups` are the rows of each group of blogs. Raises ValueError where there is no tree."""
    scheme = "meaning" if meanings else trees.choose_weighting(table, method)
    used = table.values.any(axis=1)
    values = table.values if scheme == "none" else weighting.tfidf(table.values[used])
    if scheme == "meaning" and not meanings:
        from pipeline.groups.meaning import meanings_of_table

        meanings = meanings_of_table(table, weighting.tfidf(table.values))
    weight = (
        _subject_weights(weighting.tfidf(table.values), meanings) if meanings else _weights(table)
    )

    def rows_of(columns: Ints, usage: Floats) -> Floats:
        return _with_vectors(usage, meanings.columns[columns]) if meanings else usage

    centre = None if around is None else column_named(table, around)
    if centre is not None:
        everything = rows_of(np.arange(len(weight)), np.ascontiguousarray(values.T, np.float64))
        chosen = _nearest(everything, centre, limit or WORDS_AROUND, method)
    elif meanings and limit:
        chosen = _dealt_out(table, weight, groups, limit)
    else:
        chosen = np.sort(np.lexsort((-weight, np.count_nonzero(table.values, axis=0) < 2))[:limit])
    labels = [table.columns[column] for column in chosen.tolist()]
    usage = by_post(labels, scheme != "none") if by_post else values[:, chosen].T
    usage = np.ascontiguousarray(usage, dtype=np.float64)
    placed, left_out = trees.placeable(usage, labels, method, kind)
    chosen, labels = chosen[placed], [labels[row] for row in placed.tolist()]
    rows = rows_of(chosen, usage[placed])
    if meanings and method.metric == "pearson" and len(rows) > LARGEST_BRANCH:
        rows = blended(standardised(rows), neighbours=3, rounds=1)  # So that few are left alone.
    merges = trees.merges_of(rows, method)
    words = naming.heaviest_leaves(merges, weight[chosen], labels)
    are_counts = kind == "word" or scheme != "none" or weighting.looks_like_word_counts(rows)
    branches = trees.branches_for(merges, Rows(rows), method, are_counts)
    if meanings and not method.groups and method.height is None:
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
    for form in (
        typed,
        *stopwords.singulars_of(typed),
        *sorted(stopwords.with_plurals(frozenset([typed]))),
    ):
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


def _subject_weights(weights: Floats, meanings: Meanings) -> Floats:
    """A word carries a subject if blogs that are alike use it alike, and if it is no filler."""
    centred = np.subtract(weights, weights.mean(axis=0), dtype=np.float32)
    agreement = np.zeros(weights.shape[1])
    likeness, nearest = Likeness(weights), min(AGREEING_BLOGS, max((len(weights) - 1) // 2, 1))
    for block in likeness.blocks():
        alike = likeness.of(block).round(12)
        np.fill_diagonal(alike[:, block.start :], -np.inf)
        for others in np.argsort(-alike, axis=1, kind="stable")[:, :nearest].T:
            agreement += np.einsum("ij,ij->j", centred[block], centred[others]) / nearest
    spread = np.maximum(np.einsum("ij,ij->j", centred, centred), 1e-12)
    consistency = np.maximum(agreement / spread, 0)
    # Filler may be typical of some blogs, but it does not mean what they write about.
    subjects = to_unit_length(
        weights.T @ to_unit_length(meanings.rows - meanings.rows.mean(axis=0))
    )
    fit = np.einsum("ij,ij->i", subjects, to_unit_length(meanings.columns.copy()))
    is_known = meanings.columns.any(axis=1) & (meanings.trust @ weights > 0.5 * weights.sum(axis=0))
    consistency *= np.where(is_known, np.clip(fit / GOOD_FIT, 0.1, 1), 1) ** 4
    weight: Floats = (
        (np.maximum(agreement, 0) + 1e-3 * spread)
        * (consistency + 1e-4)
        * meanings.substance**naming.FILLER_POWER
    )
    return (weight / (weight.max() or 1)).round(12)


def _dealt_out(table: Table, weight: Floats, groups: Sequence[Ints], limit: int) -> Ints:
    """Each group of blogs in turn names its best words; the heaviest of all fill the rest."""
    shared = np.count_nonzero(table.values, axis=0) > 1
    ranked = np.lexsort((-weight, ~shared))
    weights = weighting.tfidf(table.values)
    total = np.maximum(weights.sum(axis=0), 1e-12)
    picks = []
    for rows in sorted(groups, key=lambda rows: -len(rows)):
        merit = (
            weight
            * (weights[rows].sum(axis=0) / total) ** 2
            * (np.count_nonzero(weights[rows], axis=0) > 1)
        )
        picks.append(
            np.argsort(-merit.round(12), kind="stable")[
                : min(np.count_nonzero(merit), limit)
            ].tolist()
        )
    dealt = dict.fromkeys(c for c in chain(*zip_longest(*picks)) if c is not None)
    first = list(dealt)[: max(int(GROUPS_SHARE * limit), min(len(picks), limit))]
    return np.sort(list(dict.fromkeys([*first, *ranked[:limit].tolist()]))[:limit])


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
