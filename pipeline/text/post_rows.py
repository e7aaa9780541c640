"""Posts as sparse rows of weighted words."""

from collections.abc import Container
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from pipeline._util.arrays import Floats, Vectors
from pipeline.text.corpus import BlogWords, Corpus
from pipeline.text.embeddings import Rows


def post_weights(corpus: Corpus, text_weight: float, wanted: Container[int]) -> tuple[Rows, Rows]:
    """The wanted posts, in the order of the corpus, by words: all of a post's, and its title's."""

    def of_blog(blog: BlogWords) -> tuple[NDArray[Any], ...]:
        is_wanted = np.array([post.id in wanted for post in blog.posts], dtype=bool)
        kept = np.flatnonzero(np.repeat(is_wanted, blog.sizes))
        kept = kept[~corpus.is_date[blog.word[kept]]]
        weight = np.where(blog.in_title[kept], 1, text_weight) * np.log2(1 + blog.count[kept])
        sizes = np.bincount(blog.post[kept], minlength=len(blog.posts))[is_wanted]
        return weight.astype(np.float32), blog.word[kept], blog.in_title[kept], sizes

    blogs = [blog for blog in corpus.blogs if any(post.id in wanted for post in blog.posts)]
    parts = zip(*map(of_blog, blogs or corpus.blogs[:1]), strict=True)
    weights, words, in_title, sizes = map(np.concatenate, parts)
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
