"""Choose the vocabulary and count it for each blog."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from heapq import nsmallest
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Flags, Ints
from pipeline._util.table import Table
from pipeline.cluster.methods import MAX_CELLS

if TYPE_CHECKING:
    from pipeline.text.corpus import BlogWords, Corpus

Totals = tuple[NDArray[np.int32], NDArray[np.float32]]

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
    words, counts, starts = sums_by_blog(corpus, counted, lambda blog, kept: blog.count[kept])
    totals = [(words[a:b], counts[a:b]) for a, b in pairwise(starts)]
    chosen = sorted(_vocabulary(totals, corpus.words).tolist(), key=corpus.words.__getitem__)
    column = np.full(len(corpus.words), -1)
    column[chosen] = np.arange(len(chosen))
    values = np.zeros((len(totals), len(chosen)), dtype=np.int32)
    for row, (words, counts) in zip(values, totals, strict=True):
        known = column[words] >= 0
        row[column[words[known]]] = counts[known]
    return Table(labels, [corpus.words[word] for word in chosen], values)


def sums_by_blog(
    corpus: Corpus, usual: Sequence[Flags], weigh: Callable[[BlogWords, Flags], NDArray[Any]]
) -> tuple[NDArray[np.int32], NDArray[np.float32], list[int]]:
    """Each blog's words in turn, the sum of each one's weights, and where each blog starts."""
    most, starts = sum(len(blog.word) for blog in corpus.blogs), [0]
    words, sums = np.empty(most, np.int32), np.empty(most, np.float32)
    for blog, counted in zip(corpus.blogs, usual, strict=True):
        kept = corpus.is_word[blog.word] & counted[blog.post]
        own, entry = np.unique(blog.word[kept], return_inverse=True)
        starts.append(starts[-1] + len(own))
        words[starts[-2] : starts[-1]] = own
        sums[starts[-2] : starts[-1]] = np.bincount(entry, weigh(blog, kept))
    return words[: starts[-1]], sums[: starts[-1]], starts


def _vocabulary(totals: list[Totals], spellings: list[str]) -> Ints:
    blogs = len(totals)
    users = np.zeros(len(spellings), dtype=np.intp)
    weight = np.zeros(len(spellings))
    for words, counts in totals:
        users[words] += 1
        weight[words] += np.log1p(counts, dtype=np.float64)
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
            telling = np.log1p(counts, dtype=np.float64) * np.log(blogs / users[words])
            best = telling >= np.sort(telling)[-own:].min(initial=np.inf)
            pairs = zip((-telling[best]).tolist(), words[best].tolist(), strict=True)
            first = nsmallest(own, pairs, key=lambda pair: (pair[0], spellings[pair[1]]))
            chosen[[word for _, word in first]] = True
    return np.flatnonzero(chosen)


def _top_up(chosen: Flags, shared: NDArray[np.int32], rank: Ints, wanted: int, limit: int) -> None:
    """The commonest words can all belong to other languages or subjects than one blog's."""
    missing = wanted - int(chosen[shared].sum())
    if missing > 0 and np.count_nonzero(chosen) + missing <= limit:
        spare = shared[~chosen[shared]]
        chosen[spare[np.argsort(rank[spare])[:missing]]] = True
