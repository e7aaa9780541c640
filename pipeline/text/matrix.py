"""Choose the vocabulary and count it for each blog."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import nsmallest
from typing import TYPE_CHECKING

import numpy as np

from pipeline._util.arrays import Table
from pipeline.cluster.methods import MAX_CELLS

if TYPE_CHECKING:
    from pipeline._util.arrays import Flags, Ints
    from pipeline.text.corpus import BlogWords, Corpus

VOCABULARY_SIZE = 5000
MAX_SHARE_OF_BLOGS = 0.75  # A word that more blogs use tells little about any.
HANDFUL = 4  # So few blogs keep every word.
MIN_WORDS_PER_BLOG = 20
# A few words that only one blog uses show when it is like no other.
OWN_WORDS_PER_BLOG = 3
OWN_WORDS = 1000


def count_matrix(corpus: Corpus, labels: list[str], usual: Sequence[Flags] | None = None) -> Table:
    """`usual` marks the posts that count for each blog. By default all do."""
    counted = usual or [np.ones(len(blog.posts), dtype=bool) for blog in corpus.blogs]
    totals = [
        _totals(blog, posts, corpus) for blog, posts in zip(corpus.blogs, counted, strict=True)
    ]
    chosen = sorted(_vocabulary(totals, corpus.words).tolist(), key=corpus.words.__getitem__)
    column = np.full(len(corpus.words), -1)
    column[chosen] = np.arange(len(chosen))
    values = np.zeros((len(totals), len(chosen)), dtype=np.int32)
    for row, (words, counts) in zip(values, totals, strict=True):
        known = column[words] >= 0
        row[column[words[known]]] = counts[known]
    return Table(labels, [corpus.words[word] for word in chosen], values)


def _totals(blog: BlogWords, counted: Flags, corpus: Corpus) -> tuple[Ints, Ints]:
    """Each word that the blog uses, and how often."""
    kept = corpus.is_word[blog.word] & counted[blog.post]
    words, entry = np.unique(blog.word[kept], return_inverse=True)
    return words.astype(np.intp), np.bincount(entry, blog.count[kept]).astype(np.intp)


def _vocabulary(totals: list[tuple[Ints, Ints]], spellings: list[str]) -> Ints:
    blogs = len(totals)
    users = np.zeros(len(spellings), dtype=np.intp)
    weight = np.zeros(len(spellings))
    for words, counts in totals:
        users[words] += 1
        weight[words] += np.log1p(counts)
    eligible = users >= (1 if blogs <= HANDFUL else 2)
    # Ties go by spelling, so that the order of the list does not choose the words.
    ranked = np.array(sorted(np.flatnonzero(eligible).tolist(), key=spellings.__getitem__), np.intp)
    ranked = ranked[np.argsort(-weight[ranked].round(6), kind="stable")]
    eligible &= users <= max(MAX_SHARE_OF_BLOGS * blogs, HANDFUL)
    chosen = np.zeros(len(spellings), dtype=bool)
    chosen[ranked[eligible[ranked]][:VOCABULARY_SIZE]] = True

    rank = np.zeros(len(spellings), dtype=np.intp)
    rank[ranked] = np.arange(len(ranked))
    for wanted, cells in (2, MAX_CELLS), (MIN_WORDS_PER_BLOG, MAX_CELLS // 2):
        for words, _ in totals:
            _top_up(chosen, words[users[words] > 1], rank, wanted, cells // blogs - OWN_WORDS)
    if own := min(OWN_WORDS_PER_BLOG, OWN_WORDS // blogs):
        for words, counts in totals:
            telling = np.log1p(counts) * np.log(blogs / users[words])
            best = telling >= np.sort(telling)[-own:].min(initial=np.inf)
            pairs = zip((-telling[best]).tolist(), words[best].tolist(), strict=True)
            first = nsmallest(own, pairs, key=lambda pair: (pair[0], spellings[pair[1]]))
            chosen[[word for _, word in first]] = True
    return np.flatnonzero(chosen)


def _top_up(chosen: Flags, shared: Ints, rank: Ints, wanted: int, limit: int) -> None:
    """The commonest words can all belong to other languages or subjects than one blog's."""
    missing = wanted - int(chosen[shared].sum())
    if missing > 0 and np.count_nonzero(chosen) + missing <= limit:
        spare = shared[~chosen[shared]]
        chosen[spare[np.argsort(rank[spare])[:missing]]] = True
