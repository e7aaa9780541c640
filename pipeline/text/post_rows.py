"""Posts as sparse rows of weighted words."""

from collections.abc import Container
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from pipeline._util.arrays import Flags, Floats, Vectors
from pipeline.text.corpus import BlogWords, Corpus
from pipeline.text.embeddings import Rows


def post_weights(corpus: Corpus, text_weight: float, wanted: Container[int]) -> tuple[Rows, Rows]:
    """The wanted posts, in the order of the corpus, by words: all of a post's, and its title's."""

    def of_blog(blog: BlogWords, is_wanted: Flags) -> tuple[NDArray[Any], ...]:
        kept = np.flatnonzero(np.repeat(is_wanted, blog.sizes))
        kept = kept[~corpus.is_date[blog.word[kept]]]
        sizes = np.bincount(blog.post[kept], minlength=len(blog.posts))[is_wanted]
        return blog.count[kept], blog.word[kept], blog.in_title[kept], sizes

    marks = ([post.id in wanted for post in blog.posts] for blog in corpus.blogs)
    parts = (
        of_blog(blog, np.array(own, dtype=bool))
        for blog, own in zip(corpus.blogs, marks, strict=True)
        if any(own) or blog is corpus.blogs[0]
    )
    counts, words, in_title, sizes = map(np.concatenate, zip(*parts, strict=True))
    weights = np.log2(1 + counts, dtype=np.float32)
    weights[~in_title] *= text_weight
    starts, shape = np.append(0, sizes.cumsum()).astype(np.int32), (len(sizes), len(corpus.words))
    titled = np.flatnonzero(in_title)
    titles = (weights[titled], words[titled], np.searchsorted(titled, starts).astype(np.int32))
    return sparse.csr_array((weights, words, starts), shape), sparse.csr_array(titles, shape)


def scaled(rows: Rows, factors: Floats | Vectors) -> Rows:
    data = rows.data * np.repeat(factors, np.diff(rows.indptr)).astype(np.float32)
    return sparse.csr_array((data, rows.indices, rows.indptr), rows.shape)


def unit_rows(rows: Rows) -> Rows:
    rows = rows.tocsr()
    return scaled(rows, 1 / np.maximum(np.sqrt(rows.multiply(rows).sum(axis=1)), 1e-9))
