"""Compare words post by post."""

import numpy as np

from pipeline._util.arrays import Floats
from pipeline.cluster.distances import to_unit_length
from pipeline.text.corpus import Corpus

MAX_WORD_POST_PAIRS = 12_000_000


def words_by_post(corpus: Corpus, words: list[str], weighted: bool) -> Floats:
    """A row for each word and a column for each post. In a large list, each blog's newest."""
    column_of = corpus.columns_of(words)
    lengths = np.array([len(blog.posts) for blog in corpus.blogs])
    newest = int(lengths.max())
    while newest > 1 and np.minimum(lengths, newest).sum() * len(words) > MAX_WORD_POST_PAIRS:
        newest -= 1
    starts = np.append(0, np.minimum(lengths, newest).cumsum())
    counts = np.zeros((starts[-1], len(words)))
    for start, blog in zip(starts, corpus.blogs, strict=False):
        kept = (column_of[blog.word] >= 0) & (blog.post < newest)
        counts[start + blog.post[kept], column_of[blog.word[kept]]] = blog.count[kept]
    if weighted:  # Otherwise long posts would tie all words together.
        to_unit_length(np.log1p(counts, out=counts))
    return counts.T
