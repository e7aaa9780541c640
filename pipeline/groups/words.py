"""The word tree of a list, with who uses each word."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Floats, Ints
from pipeline.blogs.sample import Sample
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import Tree
from pipeline.groups import columns, evidence
from pipeline.groups.cooccurrence import words_by_post

WORDS_IN_A_TREE = 200
_CHANCE_POSTS = 2  # A word that is in so few counts half.


def rows_of_groups(blogs: Tree, sample: Sample) -> list[Ints]:
    row_of = {label: row for row, label in enumerate(sample.table.labels)}
    return [np.array([row_of[blogs.labels[m]] for m in group.members]) for group in blogs.groups]


def word_tree(
    sample: Sample,
    method: Method,
    words: int | None,
    by: str,
    around: str | None,
    groups: Sequence[Ints],
) -> Tree:
    """`groups` has each group's rows. Raises ValueError where there is no tree."""
    table, embeddings = sample.table, sample.embeddings_for(method)
    if not table.columns:
        raise ValueError("the blogs have no words to compare")
    if by != "post" and table.values.any(axis=1).sum() < 2:
        raise ValueError("there is only 1 usable blog, and comparing words by blog needs two")
    if embeddings:
        embeddings = replace(embeddings, substance=embeddings.substance * _prominence(sample))
    by_post = partial(words_by_post, sample.corpus) if by == "post" else None
    limit = words or (None if around else WORDS_IN_A_TREE)
    tree = columns.cluster_columns(
        table, method, "word", limit, around, embeddings, groups, by_post
    )
    assert tree.method
    usage = evidence.usage(tree.labels, table)
    used = replace(tree.method, by=by)
    return replace(tree, method=used, as_of=sample.period.as_of, run=sample.run, usage=usage)


def _prominence(sample: Sample) -> Floats:
    """For each column. A subject recurs, and reaches titles, as a sponsor's name does not."""
    corpus, ids = sample.corpus, sample.corpus.ids_of(sample.table.columns)

    def times(words: Iterable[NDArray[np.int32]]) -> Ints:
        counts = np.zeros(len(corpus.words), np.intp)
        for own in words:
            np.add.at(counts, own, 1)
        return counts[ids]

    in_titles = [blog.word[blog.in_title] for blog in corpus.blogs]
    titled = np.select([times(map(np.unique, in_titles)) > 1, times(in_titles) > 2], [1, 0.8], 0.5)
    posts = times(blog.word for blog in corpus.blogs)
    return np.asarray(titled * posts / (posts + _CHANCE_POSTS))
